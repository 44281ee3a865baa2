// Edge lists as other programs export them: each is read rightly, or refused with advice that
// works.
#include <fmt/format.h>

#include <random>
#include <set>

#include "tests/io/files.hpp"

namespace nullnet::test {
namespace {

using Pairs = std::set<std::pair<int, int>>;

Pairs random_pairs(std::mt19937& random, int sources, int targets, std::size_t count) {
  Pairs pairs;
  while (pairs.size() < count) {
    const int u = 1 + random() % sources;
    const int v = 1 + random() % targets;
    if (sources != targets || (u != v && !pairs.contains({v, u}))) pairs.emplace(u, v);
  }
  return pairs;
}

// In `row`, {0} and {1} are the ends, {2} counts from 0, {3} does so with gaps, and {4} is from 1
// to 5.
std::string table(const Pairs& pairs, const std::string& header, const std::string& row,
                  const std::string& source = "", const std::string& target = "") {
  std::string text = header.empty() ? "" : header + "\n";
  int i = 0;
  for (const auto& [u, v] : pairs) {
    text += fmt::format(fmt::runtime(row + "\n"), source + std::to_string(u),
                        target + std::to_string(v), i, 3 * i + i % 2 + 2, 1 + i * 7 % 5);
    ++i;
  }
  return text;
}

struct Export {
  const char* header;
  const char* row;
  const char* advice;  // The columns that it may ask for; null if it must not ask.
};

TEST(Exports, NeverTakeARowNumberOrATimeForANode) {
  const Export exports[] = {
      {"", "{0} {1} {4}", nullptr},
      {"", "{0} {1} {4} 1400000{3:03}", nullptr},
      {",u,v", "{3},{0},{1}", nullptr},
      {",0,1", "{3},{0},{1}", nullptr},
      {",lender,borrower", "{2},{0},{1}", nullptr},
      {"Unnamed: 0,p1,p2", "{3},{0},{1}", nullptr},
      {R"("from" "to")", R"("{3}" "{0}" "{1}")", nullptr},
      {"from\tto\tweight", "{3}\t{0}\t{1}\t{4}", nullptr},
      {R"("","V1","V2")", R"("{3}",{0},{1})", nullptr},
      {"time,i,j", "312{2:03},{0},{1}", nullptr},
      {"#Interaction ID\tGene A\tGene B\tSystem", "9{2:03}\t{0}\t{1}\ttwo-hybrid", nullptr},
      {"to_city,from_city", "{1},{0}", nullptr},
      {"", "{2},{0},{1}", "2,3"},
      {"", "{3},{0},{1},0.{4}", "2,3"},
      {"", "199{4} {0} {1}", "2,3"},
      {"", "312{4}0\t{0}\t{1}\tMP\tPC", "2,3"},
      {"", "2020-01-0{4},{0},{1}", "2,3"},
      {"wave,who,whom", "{4},{0},{1}", "2,3"},
      {"id,date,caller,callee", "{2},2020-01-0{4},{0},{1}", "3,4"},
      {"record,caller,callee,seconds", "R{2},{0},{1},{3}", "2,3"},
  };
  std::mt19937 random(1);
  for (const int nodes : {12, 30, 70}) {
    const Pairs pairs = random_pairs(random, nodes, nodes, 2 * nodes);
    for (const char* prefix : {"", "g"}) {
      const std::string expected =
          outcome(table(pairs, "source,target", "{0},{1}", prefix, prefix), as(Kind::directed));
      for (const auto& [header, row, advice] : exports) {
        const std::string text = table(pairs, header, row, prefix, prefix);
        ReadOptions options = as(Kind::directed);
        if (advice != nullptr && refused(text, option("columns", advice), options)) {
          options.columns = {{advice[0]}, {advice[2]}};
        }
        EXPECT_EQ(outcome(text, options), expected) << text.substr(0, 80);
      }
    }
  }
  const char* filtered = "\"from\" \"to\"\n\"2\" \"a\" \"b\"\n\"5\" \"b\" \"c\"\n";
  EXPECT_EQ(outcome(filtered, columns({"to", "from"})), "b a c: b>a c>b");
  EXPECT_EQ(outcome("source target\n1 2 5\n2 3 7\n3 1 8\n"), "1 2 3: 1-2 1-3 2-3");
}

TEST(Exports, KeepTwoKindsOfNodeApart) {
  std::mt19937 random(2);
  const Pairs pairs = random_pairs(random, 8, 15, 60);
  const auto sides = [](const std::string& text, const ReadOptions& options = {}) {
    const Graph graph = read_text(text, options).graph;
    return fmt::format("{} by {}, {}", graph.left, graph.nodes - graph.left, graph.edges.size());
  };
  for (const char* header : {"", "plant,pollinator", "herbivore,food"}) {
    EXPECT_EQ(sides(table(pairs, header, "{0},{1}", "Aus sp", "Bus sp")), "8 by 15, 60") << header;
  }
  EXPECT_EQ(sides(table(pairs, "", "{0} {1} {4}", "", "50")), "8 by 15, 60");
  EXPECT_EQ(sides(table(pairs, "", "{0} {1}", "a", "b"), as(Kind::undirected)), "0 by 23, 60");
  for (const std::string& text :
       {table(pairs, "userId,movieId,rating,timestamp", "{0},{1},{4}.0,9649{3:04}"),
        table(pairs, "student,course", "{0},{1}"), table(pairs, "", "{0}::{1}::{4}::9783{3:05}")}) {
    EXPECT_TRUE(refused(text, option("bipartite"))) << text.substr(0, 80);
    EXPECT_EQ(sides(text, as(Kind::bipartite)), "8 by 15, 60");
  }
  const std::string namesakes =
      table(random_pairs(random, 12, 15, 90), "host,parasite", "{0},{1}", "h", "p") +
      "sp.,p1\nh1,sp.\n";
  EXPECT_TRUE(refused(namesakes, option("bipartite")));
  EXPECT_EQ(sides(namesakes, as(Kind::bipartite)), "13 by 16, 92");
  EXPECT_EQ(outcome("a x\nb x\nb y\n"), "a x b y: a-x x-b b-y");
  EXPECT_EQ(sides(table(random_pairs(random, 1, 30, 30), "", "{0} {1}", "hub", "leaf")),
            "0 by 31, 30");
}

TEST(Exports, TakeAWeightOnlyOnEvidence) {
  const char* string =
      "#node1\tnode2\tnode1_id\tnode2_id\tcoexpression\tcombined_score\nA\tB\t501\t502\t0\t0."
      "9\nB\tC\t502\t503\t0.8\t0.5\n";
  EXPECT_EQ(outcome(string, above(0.7)), "A B C: A-B");
  EXPECT_TRUE(noted(read_text(string, above(0.7)), "'combined_score'"));
  EXPECT_EQ(outcome("a b 3 1407470400\nb c 1 1376539200\n", above(2)), "a b c: a-b");
  const char* two = "from,to,rho,p\na,b,0.9,0\nb,c,0.1,0.6\n";
  EXPECT_EQ(outcome(two), "a b c: a-b b-c");
  EXPECT_TRUE(refused(two, "2 columns could hold the weights", above(0.5)));
  EXPECT_EQ(outcome(two, with(&ReadOptions::threshold, 0.5, columns({"from", "to", "rho"}))),
            "a b c: a>b");

  for (const std::string header : {"", "gene1,gene2,pvalue\n", "from,to,score\n"}) {
    EXPECT_EQ(outcome(header + "a,b,0\nb,c,0.01\nc,d,0.2\n"), "a b c d: a-b b-c c-d") << header;
  }
  const char* stated = "from,to,weight\na,b,0\nb,c,2\n";
  EXPECT_EQ(outcome(stated), "a b c: b-c");
  EXPECT_EQ(outcome(stated, columns({"1", "2"})), "a b c: a>b b>c");
  EXPECT_EQ(outcome("a b -1\nb c 0\n", columns({"1", "2"})), "a b c: a>b b>c");
  const char* melted =
      "plant,bee,count\na,x,0\na,y,2\na,z,0\nb,x,1\nb,y,0\nb,z,0\nc,x,0\nc,y,0\nc,z,7\n";
  EXPECT_TRUE(refused(melted, option("threshold", "0"), as(Kind::bipartite)));
}

}  // namespace
}  // namespace nullnet::test
