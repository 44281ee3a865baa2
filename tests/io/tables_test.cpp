// Edge lists and text matrices as people save them, and the rules for weights.
#include <cmath>

#include "tests/io/files.hpp"

namespace nullnet::test {
namespace {

// A path through `edges` + 1 nodes, whose labels `name` gives.
template <class Name>
std::string path_of(int edges, Name name) {
  std::string text;
  for (int i = 0; i < edges; ++i) text += name(i) + "," + name(i + 1) + "\n";
  return text;
}

const std::string numbers = path_of(30, [](int i) { return std::to_string(i); });
const std::string words = path_of(25, [](int i) { return std::string(3, 'a' + i); });

TEST(EdgeList, OrdinaryVariationsReadAlike) {
  for (const char* text : {
           "1 2\n2 3\n3 4\n1 4\n",
           "1\t2\r\n2\t3\r\n3\t4\r\n1\t4",
           "1,2\r2,3\r3,4\r1,4\r",
           "\uFEFF1;2\n\n2;3\n;\n3;4\n1;4\n",
           "  1   2 \n2\t3\n3\t 4\n1 4 # last\n",
           "1|2\n2|3\n3|4\n1|4\n",
           "# a comment\n% another\n\"1\", \"2\"\n2, 3\n3, 4\n1, 4\n",
           "SOURCE,TARGET\n1,2\n2,3\nSOURCE,TARGET\n3,4\n1,4\n",
           "u v\n1 2\n2 3\n3 4\n1 4\n",
           "Who knows whom\n1 2\n2 3\n3 4\n1 4\n",
           "Flights from Oslo to Rome\n\nfrom to\n1 2\n2 3\n3 4\n1 4\n",
           "Survey,,\n,,\nwho,whom,times\n1,2,5\n2,3,1\n3,4,2\n1,4,9\n",
           "sep=;\nfrom;to;weight\n1;2;0,5\n2;3;1,5\n3;4;2\n1;4;1e-3\n",
           "1 2 0,5\n2 3 1,5\n3 4 2,5\n1 4 0,1\n",
           "1 2\t7\n2 3\t8\n3 4\t9\n1 4\t1\n",
           "1 2 {}\n2 3 {'weight': 2, 'kind': 'x'}\n3 4 {'weight': np.float64(0.5)}\n1 4 {}\n",
           ",source,target\n0,1,2\n1,2,3\n2,3,4\n3,1,4\n",
           "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 4\n\"4\" 1 4\n",
           "Id,Target,Source,Type\n7,2,1,x\n8,3,2,\"two\nlines\"\n9,4,3,x\n10,4,1,\n",
           ",1,2,\n,2,3,\n,3,4,\n,1,4,\n",
           "source,target,time\n1,2,0\n2,3,5\n3,4,6\n1,4,7\n",
       }) {
    EXPECT_EQ(outcome(text), "1 2 3 4: 1-2 1-4 2-3 3-4") << text;
  }
}

TEST(EdgeList, LabelsStayAsWritten) {
  EXPECT_EQ(outcome("10 2\n2 -3\n18446744073709551616 10\n"),
            "-3 2 10 18446744073709551616: -3-2 2-10 10-18446744073709551616");
  EXPECT_EQ(outcome("900000000 5\n5 70\n"), "5 70 900000000: 5-70 5-900000000");
  EXPECT_EQ(outcome("9 7\n7 007\n"), "9 7 007: 9-7 7-007");
  EXPECT_EQ(outcome("\"Doe, J\" \"a \"\"b\"\"\"\nZoë \"Doe, J\"\n"),
            "Doe, J a \"b\" Zoë: Doe, J-a \"b\" Doe, J-Zoë");
  EXPECT_EQ(outcome("New York\tSan Juan\nSan Juan\tLima\n"),
            "New York San Juan Lima: New York-San Juan San Juan-Lima");
  EXPECT_EQ(outcome("sp|a sp|b\nsp|b sp|c\n"), "sp|a sp|b sp|c: sp|a-sp|b sp|b-sp|c");
  EXPECT_TRUE(noted(read_text("Ann Bo\nann Cy\n"), "letter case"));
}

TEST(EdgeList, TellsAHeaderFromAnEdge) {
  for (const char* header :
       {"gene1,gene2\n", "plant,pollinator\n", "0,1\n", "Node A,Node B\n", ""}) {
    EXPECT_EQ(outcome(header + std::string("p,q\nq,r\n")), "p q r: p-q q-r") << header;
  }
  EXPECT_EQ(outcome("node1 node2\nnode3 node4\n"),
            "node1 node2 node3 node4: node1-node2 node3-node4");
  EXPECT_EQ(outcome("a b\n\nc d\n"), "a b c d: a-b c-d");
  EXPECT_EQ(outcome("hub 1\n1 2\n"), "hub 1 2: hub-1 1-2");
  EXPECT_TRUE(refused("Survey,2020\n" + numbers, option("skip", "1")));
  EXPECT_TRUE(refused("Wave,3\n" + numbers, option("skip", "1")));
  EXPECT_EQ(read_text("Wave,3\n" + numbers, with(&ReadOptions::skip, 1)).graph.edges.size(), 30);
  EXPECT_TRUE(refused("source,target\n(gene),(protein)\n" + numbers, "may give units"));
  EXPECT_EQ(read_text("source,target\nin,out\n" + numbers, columns({"1", "2"})).graph.edges.size(),
            31);
  EXPECT_EQ(outcome("u v\nAnn Bob\nBob Cyd\n"), "Ann Bob Cyd: Ann-Bob Bob-Cyd");
  EXPECT_TRUE(refused("Who knows whom here\na b\nb c\nc a\n", option("skip", "1")));
  EXPECT_TRUE(refused("My network\na b\nb c\nc a\n", option("skip", "1")));
  EXPECT_EQ(read_text("cat network\nbird dog\ndog fish\nfish bird\n", columns({"1", "2"}))
                .graph.edges.size(),
            4);
  EXPECT_EQ(read_text("x y seen twice\na b\nb c\nc a\n", columns({"1", "2"})).graph.edges.size(),
            4);
  EXPECT_TRUE(refused("lender,borrower\n" + words, option("header")));
  EXPECT_EQ(read_text("lender,borrower\n" + words, with(&ReadOptions::header, true)).graph.nodes,
            26);
  EXPECT_EQ(read_text("lender,borrower\n" + words, with(&ReadOptions::header, false)).graph.nodes,
            28);
  EXPECT_EQ(outcome("from to\na b\n", with(&ReadOptions::header, false)),
            "from to a b: from-to a-b");
  EXPECT_EQ(read_text("lender,borrower\n" + words, columns({"lender", "borrower"})).graph.nodes,
            26);
  EXPECT_EQ(read_text("source,target\nlender,borrower\n" + words).graph.nodes, 28);
}

TEST(EdgeList, FollowsStatedDirectionAndColumns) {
  EXPECT_EQ(outcome("# Directed graph (x): y\n# FromNodeId\tToNodeId\n2\t1\n"), "1 2: 2>1");
  EXPECT_EQ(outcome("% asym unweighted\n% 1 2 2\n2 1\n"), "1 2: 2>1");
  EXPECT_EQ(outcome("% asym unweighted\n2 1\n", as(Kind::undirected)), "1 2: 1-2");
  EXPECT_EQ(outcome("# Directed by Ann\n2 1\n"), "1 2: 1-2");
  EXPECT_EQ(outcome("Source,Target,Type\n2,1,Directed\n2,3,Undirected\n"), "1 2 3: 2>1 2>3 3>2");
  EXPECT_EQ(outcome("% bip unweighted\n1 1\n1 2\n2 2\n"), "1 2 | 1 2: 1-1 1-2 2-2");
  EXPECT_EQ(outcome("x p\ny p\n", as(Kind::bipartite)), "x y | p: x-p y-p");
  EXPECT_TRUE(refused("x p\np q\n", "'p' is both", as(Kind::bipartite)));
  EXPECT_EQ(outcome("a b 1\nb c 2\n", columns({"2", "1"})), "b a c: b>a c>b");
  EXPECT_EQ(outcome("n,b,a,w\n1,x,y,0\n2,y,z,3\n", columns({"A", "b", "w"})), "y x z: z>y");
  EXPECT_TRUE(refused("a,b\n1,2\n", "'c'", columns({"c", "a"})));
  EXPECT_TRUE(refused("1,2\n", "column 5", columns({"1", "5"})));
}

TEST(EdgeList, RefusesWhatItWouldMisread) {
  EXPECT_TRUE(refused("", "empty"));
  EXPECT_TRUE(refused("source,target\n", "no edges"));
  EXPECT_TRUE(refused("1 2\n# c\n3\n4 5\n", "line 3"));
  EXPECT_TRUE(refused("1\n2 3\n4 5\n", "line 1"));
  EXPECT_TRUE(refused("a b\nb c\nNew York c\nc a\n", "line 3"));
  EXPECT_TRUE(refused("a,b\nb,c\nDoe, J,c\nc,a\n", "line 3"));
  EXPECT_TRUE(refused("0 1 2 3\n1 2\n2 3\n3\n", "line 1"));
  EXPECT_TRUE(refused("a,b,1\nb,c,x\nc,d,1\nd,e,2\n", "line 2"));
  EXPECT_TRUE(refused("a,b\n\"b,c\nc,d\n", "line 2: a quote"));
  EXPECT_TRUE(refused("a b\nb Zo\xEB\n", "line 2"));
  EXPECT_TRUE(refused("a b\nb \xED\xA0\x80\n", "UTF-8"));
  EXPECT_TRUE(refused(std::string("\xFF\xFE"
                                  "a\0 \0b\0",
                                  8),
                      "UTF-16"));
  EXPECT_TRUE(refused("a likes b\nb likes c\n", option("columns", "1,3")));
  EXPECT_TRUE(refused("(0, 0) (0, 1)\n(0, 1) (1, 1)\n", "quotes"));
  EXPECT_TRUE(refused("x #a\n#a #b\n", "line 2"));
  EXPECT_TRUE(refused("1,2\n#N/A,3\n", "line 2"));
  EXPECT_TRUE(refused(numbers + "3,NA\n", "missing value"));
  EXPECT_TRUE(refused(numbers + "1e+01,3\n", "two spellings"));
  EXPECT_TRUE(refused("31,30\n" + numbers, "numbers of nodes and edges"));
  EXPECT_TRUE(refused("sample,source,target\n0,a,b\n1,a,c\n", "second sample"));
  EXPECT_TRUE(refused("a " + std::string(70'000, 'b') + "\n", "limit"));
  EXPECT_THROW(read_network("/no/such/file"), InputError);
  EXPECT_THROW(read_network(testing::TempDir()), InputError);
}

TEST(EdgeList, CountsLoopsAndRepeats) {
  const Network network = read_text("1 2\n2 1\n1 2\n3 3\n2 4\n");
  EXPECT_EQ(spelled(network), "1 2 3 4: 1-2 2-4");
  EXPECT_EQ(network.reading.self_loops_dropped, 1);
  EXPECT_EQ(network.reading.duplicates_merged, 2);
  EXPECT_TRUE(noted(network, option("directed")));
  EXPECT_FALSE(noted(read_text("1 2\n2 1\n2 3\n", as(Kind::undirected)), option("directed")));
  EXPECT_FALSE(noted(read_text("1 2\n1 2\n2 3\n"), option("directed")));
  EXPECT_TRUE(noted(read_text("1 2\n2 1\n2 3\n3 2\n"), "both directions"));
}

TEST(Matrix, ReadsWithOrWithoutLabels) {
  for (const char* text : {
           ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
           "Title,,,\n\nname,a,b,c\na,,2,\nb,2,,3\nc,,3,\n",
           "Table 1,Visits,,\n,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
           "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n",
           "\tc\ta\tb\na\t0\t0\t1\nb\t1\t1\t0\nc\t0\t0\t1\n",
           "a;b;c\n0;0,5;0\n0,5;0;1,5\n0;1,5;0\n",
           "a,NA,1,0\nb,1,NA,1\nc,0,1,NA\n",
           ",V1,V2,V3\na,FALSE,TRUE,FALSE\nb,TRUE,FALSE,TRUE\nc,FALSE,TRUE,FALSE\n",
       }) {
    EXPECT_EQ(outcome(text), "a b c: a-b b-c") << text;
  }
  for (const char* text : {
           "0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0\n",
           "0,1,0,0,\n1,0,1,0,\n0,1,0,0,\n0,0,0,0,\n",
           "0,1,2,3\n0,1,0,0\n1,0,1,0\n0,1,0,0\n0,0,0,0\n",
           ",0,1,2,3\n0,0,1,0,0\n1,1,0,1,0\n2,0,1,0,0\n3,0,0,0,0\n",
           "1.0 0.30000001 0 0\n0.3 1.0 0.2 0\n0 0.2 1.0 0\n0 0 0 1.0\n",
       }) {
    EXPECT_EQ(outcome(text), "0 1 2 3: 0-1 1-2") << text;
  }
  EXPECT_EQ(outcome("1,2,3\n0,8,0\n8,0,3\n0,3,0\n"), "1 2 3: 1-2 2-3");
  EXPECT_EQ(outcome("1,0,8,0\n2,8,0,3\n3,0,3,0\n"), "1 2 3: 1-2 2-3");
}

TEST(Matrix, TakesItsKindFromItsShape) {
  const char* one_way = ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,1,0\n";
  EXPECT_EQ(outcome(one_way), "a b c: a>b b>c c>b");
  EXPECT_EQ(outcome(one_way, as(Kind::undirected)), "a b c: a-b b-c");
  EXPECT_TRUE(noted(read_text(one_way, as(Kind::undirected)), "not symmetric"));
  EXPECT_EQ(outcome(",x,y,z\na,1,0,4\nb,0,0,1\n"), "a b | x y z: a-x a-z b-z");
  EXPECT_EQ(outcome(",x,y\na,1,0\nb,0,1\n"), "a b | x y: a-x b-y");
  EXPECT_EQ(outcome("1 0 0 0 1\n0 1 0 0 0\n"), "0 1 | 2 3 4 5 6: 0-2 0-6 1-3");
  EXPECT_TRUE(refused("1 0 0 0 1\n0 1 0 0 0\n", "square", as(Kind::directed)));
  EXPECT_EQ(outcome("1 0 1\n0 1 0\n", as(Kind::bipartite)), "0 1 | 2 3 4: 0-2 0-4 1-3");
  const char* food_web = ",b,c,d\na,1,0,0\nb,0,1,1\n";
  EXPECT_TRUE(refused(food_web, option("bipartite")));
  EXPECT_EQ(outcome(food_web, as(Kind::directed)), "a b c d: a>b b>c b>d");
}

TEST(Matrix, RefusesWhatItWouldMisread) {
  const char* either = "0 1 1\n1 2 1\n2 0 0\n";
  EXPECT_TRUE(refused(either, option("input-format", "matrix")));
  EXPECT_EQ(outcome(either, as("edges")), "0 1 2: 0-1 0-2 1-2");
  EXPECT_EQ(outcome(either, as("matrix")), "0 1 2: 0>1 0>2 1>0 1>2 2>0");
  EXPECT_TRUE(refused("0 1 0 0\n1 0 1\n0 1 0 0\n0 0 0 0\n", "line 2"));
  EXPECT_TRUE(refused("0 1 0 0\n1 0 1 0\n0 1 x 0\n0 0 0 0\n", "line 3"));
  EXPECT_TRUE(refused("0,1,0,0,a\n1,0,1,0,b\n0,1,0,0,c\n0,0,0,0,d\n", "either a matrix"));
  std::string cut_short;
  for (int row = 0; row < 11; ++row) {
    for (int column = 0; column < 12; ++column)
      cut_short += std::abs(row - column) == 1 ? "1 " : "0 ";
    cut_short += "\n";
  }
  EXPECT_TRUE(refused(cut_short, "cut short"));
}

TEST(Matrix, LeavesOutItsMargins) {
  for (const char* text : {
           ",x,y,z\na,1,0,4\nb,0,0,1\nTotal,1,0,5\n",
           ",x,y,z,Sum\na,1,0,4,5\nb,0,0,1,1\nSum,1,0,5,6\n",
           ",Number of nests,x,y,z\na,40,1,0,4\nb,12,0,0,1\n",
           ",x,y,z\n\"Abundance\"\"\",7,8,9\na,1,0,4\nb,0,0,1\n",
           ",Num. of hosts sampled,x,y,z\nAbundance,NA,7,8,9\na,3,1,0,4\nb,5,0,0,1\n",
       }) {
    EXPECT_EQ(outcome(text), "a b | x y z: a-x a-z b-z") << text;
  }
  EXPECT_EQ(read_text(",p,q,r,s,t\na,1,2,1,1,0\nb,3,1,1,2,0\nGesamt,4,3,2,3,0\n").graph.left, 2);
  EXPECT_EQ(outcome(",a,b,sum\na,0,1,0\nb,1,0,1\nsum,0,1,0\n"), "a b sum: a-b b-sum");
}

TEST(Matrix, AsksAboutOneTriangle) {
  for (const char* text :
       {",a,b,c\na,0,0,0\nb,.2,0,0\nc,.5,.9,0\n", ",a,b,c\na,1,.2,.5\nb,NA,1,.9\nc,NA,NA,1\n"}) {
    EXPECT_TRUE(refused(text, option("undirected"), strongest(0.67))) << text;
    EXPECT_EQ(outcome(text, with(&ReadOptions::density, 0.67, as(Kind::undirected))),
              "a b c: a-c b-c");
  }
}

TEST(Weights, NeedAChoiceWhereNoneIsSafe) {
  const char* full = ",a,b,c\na,1,.2,.5\nb,.2,1,.9\nc,.5,.9,1\n";
  EXPECT_TRUE(refused(full, option("threshold", "X")));
  EXPECT_EQ(outcome(full, above(0.5)), "a b c: b-c");
  EXPECT_EQ(outcome(full, strongest(0.67)), "a b c: a-c b-c");
  EXPECT_EQ(outcome(",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0\n"), "a b c: a-b a-c b-c");

  const char* signs = "a b -1\nb c 0\nc d 2\n";
  EXPECT_TRUE(refused(signs, "negative"));
  EXPECT_EQ(outcome(signs, above(0)), "a b c d: c-d");
  EXPECT_EQ(outcome(signs, strongest(1)), "a b c d: c-d");
  EXPECT_EQ(outcome(signs, above(-INFINITY)), "a b c d: a-b b-c c-d");
  EXPECT_TRUE(noted(read_text("a b 2\nb c 3\n"), "from column 3"));

  const char* gaps = ",a,b,c\na,0,NA,1\nb,NA,0,0\nc,1,0,0\n";
  EXPECT_TRUE(refused(gaps, "missing"));
  EXPECT_EQ(outcome(gaps, above(0)), "a b c: a-c");
  EXPECT_TRUE(refused("a b\n", "needs weights", above(0)));
  EXPECT_TRUE(refused("a b 1\nb c\n", "every edge", above(0)));
  EXPECT_TRUE(refused("a;b;1,200\nb;c;900\n", "thousands", above(1000)));
  EXPECT_TRUE(refused("a b 1\n", option("density"), strongest(10)));
}

TEST(Weights, DensityCountsPairsAndKeepsTies) {
  EXPECT_EQ(outcome("a b 9\nb a 8\nb c 5\nc d 1\n", strongest(1 / 3.0)), "a b c d: a-b b-c");
  const Network tied = read_text("a b 9\nb c 5\nc d 5\nd a 1\n", strongest(1 / 3.0));
  EXPECT_EQ(spelled(tied), "a b c d: a-b b-c c-d");
  EXPECT_TRUE(noted(tied, "tie"));
  EXPECT_EQ(tied.reading.warnings.size(), 1);
}

}  // namespace
}  // namespace nullnet::test
