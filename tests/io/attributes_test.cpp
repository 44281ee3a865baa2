// The weights of a network's edges and the attributes of its nodes.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <random>

#include "host/engine/models/files.hpp"
#include "tests/io/files.hpp"

namespace nullnet::test {
namespace {

// Such as "age=3,,5 club=x,y,x".
std::string attributes(const Network& network) {
  std::string text;
  for (const auto& [name, values] : network.attributes) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, fmt::join(values, ","));
  }
  return text;
}

Network with_table(const std::string& edges, const std::string& table, ReadOptions options = {}) {
  const TempFile nodes(table, "_t.csv");
  options.nodes = {nodes.path};
  Network network = read_text(edges, options);
  for (Attribute& attribute : network.attributes) {
    if (attribute.name.starts_with("nullnet_io"))
      attribute.name.erase(0, attribute.name.rfind('_') + 1);
  }
  return network;
}

TEST(Weights, FollowTheirEdges) {
  std::mt19937 random(1);
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    std::string text;
    std::map<std::pair<std::string, std::string>, double> largest;
    for (int line = 0; line < 300; ++line) {
      const unsigned island = random() % 4 == 0 ? 100 : 0;
      const std::pair ends{std::to_string(island + random() % 20),
                           std::to_string(island + random() % 20)};
      const double weight = 1 + random() % 1000 / 8.0;
      text += fmt::format("{} {} {}\n", ends.first, ends.second, weight);
      largest[ends] = std::max(largest[ends], weight);
    }
    ReadOptions options = with(&ReadOptions::threshold, 30, as(kind));
    options.largest_component = true;
    const Network network = read_text(text, options);
    ASSERT_EQ(network.weights.size(), network.graph.edges.size());
    ASSERT_GT(network.weights.size(), 50);
    for (std::size_t i = 0; i < network.weights.size(); ++i) {
      const std::string& u = network.labels[network.graph.edges[i].source];
      const std::string& v = network.labels[network.graph.edges[i].target];
      EXPECT_EQ(network.weights[i],
                std::max(largest[{u, v}], kind == Kind::undirected ? largest[{v, u}] : 0));
    }
  }
}

TEST(Weights, ComeFromEveryFormatThatHasThem) {
  for (const char* text : {
           "c b 3\na b 2\n",
           ",c,b,a\nc,0,3,0\nb,3,0,2\na,0,2,0\n",
           "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n3 2 2\n2 1 3\n",
           "*Vertices 3\n*Edges\n3 2 2\n1 2 3\n",
           "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 3 target 2 value 2 ] "
           "edge [ source 1 target 2 value 3 ] ]",
           "<graphml><key id='w' attr.name='weight' "
           "for='edge'><default>3</default></key><graph><node id='1'/><node id='2'/><node "
           "id='3'/><edge source='3' target='2'><data key='w'>2</data></edge><edge source='1' "
           "target='2'/></graph></graphml>",
       }) {
    EXPECT_EQ(read_text(text).weights, (std::vector<double>{3, 2})) << text;
  }
  EXPECT_TRUE(std::isnan(read_text("a b 2\nb c\nc d 1\n").weights[1]));
  EXPECT_TRUE(read_text("a b\n").weights.empty());
  EXPECT_TRUE(read_text(",a,b\na,0,1\nb,1,0\n").weights.empty());
  EXPECT_THROW(make_network({Kind::undirected, 2, 0, {{0, 1}}}, {}, {1, 2}), InputError);
}

TEST(Attributes, ComeFromTheNetworksFile) {
  EXPECT_EQ(attributes(read_text("graph [ node [ id 1 label \"a\" Age 3 graphics [ x 0.5 w 9 ] ] "
                                 "node [ id 2 label \"b\" club \"x\" ] ]")),
            "x=0.5, Age=3, club=,x");
  EXPECT_EQ(
      attributes(read_text(
          "<graphml><key id='d' for='node' attr.name='club'><default>x</default></key><graph><node "
          "id='a'/><node id='b'><data key='d'>y</data></node></graph></graphml>")),
      "club=x,y");
  EXPECT_EQ(attributes(read_text(
                "*Vertices 2\n1 \"a\" 0.1 0.2 box\n2 b\n*Edges\n1 2\n*Partition club\n*Vertices "
                "2\n1\n2\n*Vector age\n*Vertices 2\n3.5\n4\n*Vector other\n*Vertices 1\n7\n")),
            "x=0.1, y=0.2, club=1,2 age=3.5,4");
}

TEST(Attributes, FollowTheirNodes) {
  const std::vector<std::uint8_t> sides{1, 0, 1, 0, 1};
  const Network network = network_from_edges(5, Kind::bipartite, {{0, 3}, {3, 4}, {1, 2}}, {}, {},
                                             with(&ReadOptions::largest_component, true), sides,
                                             {{"twice", {"0", "2", "4", "6", "8"}}});
  EXPECT_EQ(spelled(network), "3 | 0 4: 3-0 3-4");
  EXPECT_EQ(attributes(network), "twice=6,0,8");
  EXPECT_THROW(network_from_edges(2, Kind::directed, {}, {}, {}, {}, {}, {{"short", {"1"}}}),
               InputError);
  EXPECT_THROW(attribute_of(network, "thrice"), InputError);
}

TEST(Attributes, AreNumbersOnlyIfAllAre) {
  const std::vector<double> numbers = numbers_of({"", {"1.5", "", "TRUE"}});
  ASSERT_EQ(numbers.size(), 3);
  EXPECT_TRUE(numbers[0] == 1.5 && std::isnan(numbers[1]) && numbers[2] == 1);
  EXPECT_TRUE(numbers_of({"", {"1", "x"}}).empty());
  EXPECT_TRUE(numbers_of({"", {"1", "007"}}).empty());
}

TEST(NodeTable, IsMatchedByLabel) {
  const std::string path = "a b\nb c\n";
  for (const char* table : {
           "name,club,age\nc,y,5\nb,x,NA\na,x,3\n",
           "Members\n\nclub;who;age\nx;a;3\nx;b;\ny;c;5\nz;d;9\n",
           ",who,club,age\n0,d,z,9\n1,a,x,3\n2,b,x,\n3,c,y,5\n",
           "\"club\" \"age\"\n\"a\" \"x\" 3\n\"b\" \"x\" NA\n\"c\" \"y\" 5\n",
       }) {
    EXPECT_EQ(attributes(with_table(path, table)), "club=x,x,y age=3,,5") << table;
  }
  const Network partial = with_table(path, "d x\na x\nc y\n");
  EXPECT_EQ(attributes(partial), "t=x,,y");
  EXPECT_TRUE(noted(partial, "2 of 3 nodes") && noted(partial, "1 label: 'd'"));
  EXPECT_EQ(attributes(with_table("A b,c\nc,d\n", "A b\nd\n")), "t=1,0,1");
  EXPECT_EQ(attributes(with_table("1 1\n1 2\n", "left:1 x\nright:1 y\n", as(Kind::bipartite))),
            "t=x,y,");
  EXPECT_EQ(
      attributes(with_table("0 1 0\n1 0 1\n0 1 0\n", "V1 0.5\nV2 0.6\nM1 0.7\n", as("matrix"))),
      "t.1=V1,V2,M1 t.2=0.5,0.6,0.7");
  EXPECT_THROW(with_table(path, "p x\nq y\nr z\n"), InputError);
  EXPECT_THROW(with_table(path, "a x\nb y\na z\n"), InputError);
  EXPECT_THROW(with_table("0 1\n1 2\n", ",rank\n0,2\n1,0\n2,1\n"), InputError);
}

TEST(NodeTable, GivesTheGroupsOfBlocks) {
  const char* table = "name,club,age\nc,y,5\nb,x,\na,x,3\n";
  const Network network = with_table("a b\nb c\n", table);
  const TempFile file(table);
  const std::vector<std::uint32_t> clubs{0, 0, 1};
  EXPECT_EQ(read_groups("", network, "club"), clubs);
  EXPECT_EQ(read_groups(file.path, network, "club"), clubs);
  EXPECT_THROW(read_groups(file.path, network), InputError);
  EXPECT_THROW(read_groups("", network, "age"), InputError);
  EXPECT_THROW(read_groups("", network), InputError);
}

}  // namespace
}  // namespace nullnet::test
