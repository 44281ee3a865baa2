// The structured formats, gzip, the limits, networks in memory and the real files.
#include <fcntl.h>
#include <zlib.h>

#include <sstream>

#include "host/io/npy.hpp"
#include "tests/io/files.hpp"

namespace nullnet::test {
namespace {

const std::string banner = "%%MatrixMarket matrix ";

template <class T>
std::string npy(const char* type, const std::vector<std::uint64_t>& shape,
                const std::vector<T>& values) {
  return io::npy_header(type, shape) +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

std::string gzipped(const std::string& text, int copies = 1) {
  const TempFile file("", ".gz");
  gzFile out = gzopen(file.path.c_str(), "wb");
  gzwrite(out, text.data(), text.size());
  gzclose(out);
  const std::string member = (std::ostringstream() << std::ifstream(file.path).rdbuf()).str();
  std::string bytes;
  while (copies-- > 0) bytes += member;
  return bytes;
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

std::string graphml(const std::string& keys, const std::string& graph) {
  return "<?xml version='1.0'?>\n<graphml>" + keys + "\n<graph edgedefault='undirected'>" + graph +
         "</graph></graphml>";
}

TEST(MatrixMarket, ReadsEachForm) {
  EXPECT_EQ(outcome(banner + "coordinate pattern symmetric\n4 4 2\n2 1\n3 2\n"),
            "1 2 3 4: 1-2 2-3");
  EXPECT_EQ(outcome(banner + "coordinate pattern symmetric\n2 2 1\n2 1\n", as(Kind::directed)),
            "1 2: 1>2 2>1");
  EXPECT_EQ(outcome(banner + "coordinate real general\n3 3 2\n1 2 .5\n2 3 0\n"), "1 2 3: 1>2");
  EXPECT_EQ(outcome(banner + "coordinate real general\n3 3 2\n1 2 .5\n2 1 .5\n"), "1 2 3: 1-2");
  EXPECT_EQ(outcome(banner + "coordinate pattern general\n1 2 1\n1 2\n"), "1 | 1 2: 1-2");
  EXPECT_EQ(outcome(banner + "array integer general\n2 2\n0\n1\n0\n0\n"), "1 2: 2>1");
  EXPECT_EQ(outcome(banner + "array real symmetric\n3 3\n0\n1\n0\n0\n1\n0\n"), "1 2 3: 1-2 2-3");
  EXPECT_EQ(outcome(banner + "array real skew-symmetric\n3 3\n1\n0\n-1\n", above(0)),
            "1 2 3: 2>1 2>3");
  EXPECT_EQ(outcome("%MatrixMarket MATRIX Coordinate Pattern General \n% 3 3 1\n2 1\n"),
            "1 2 3: 2>1");
  EXPECT_EQ(outcome(banner + "coordinate integer general\n% 3 3 2\n2 1 7\n3 1 7\n"),
            "1 2 3: 2>1 3>1");
  EXPECT_TRUE(refused(banner + "coordinate pattern general\n3 3 2\n1 2\n", "cut short"));
  EXPECT_TRUE(refused(banner + "coordinate pattern general\n3 3 1\n1 2\n2 3\n", "line 4"));
  EXPECT_TRUE(refused(banner + "coordinate pattern general\n3 3 1\n0 2\n", "line 3"));
}

TEST(Pajek, ReadsEachSection) {
  const std::string nodes = "% c\n*Network x\n*VERTICES 4\n1 \"a b\" 0.1 0.2\n2 c box\n3 \"c\"\n";
  EXPECT_EQ(outcome(nodes + "*Arcs\n*Edges\n1 2 3.5 c Red\n"), "a b c c (2) 4: a b-c");
  EXPECT_EQ(outcome("*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n"), "1 2 3: 1>2 2>3 3>2");
  EXPECT_EQ(outcome("*Vertices 3\n*Edgeslist\n1 2 3\n*Partition p\n*Vertices 3\n1\n1\n2\n"),
            "1 2 3: 1-2 1-3");
  EXPECT_EQ(outcome("*Vertices 2\n*Matrix\n0 0\n1 0\n"), "1 2: 2>1");
  EXPECT_EQ(outcome("*Vertices 3 1\n*Edges\n3 1\n"), "1 | 2 3: 1-3");
  EXPECT_EQ(outcome("*Vertices 3 1\n*Matrix\n0 1\n"), "1 | 2 3: 1-3");
  EXPECT_TRUE(refused("*Vertices 2\n*Edges\n1 3\n", "line 3"));
  EXPECT_TRUE(refused("*Vertices 2\n*Matrix\n0 0 1\n", "3 of its 4"));
}

TEST(Gml, ReadsNodesInDeclaredOrder) {
  EXPECT_EQ(outcome("Creator \"x\"\n# c\ngraph\n[ edge [ source 1 target 5 value 2 ]\n"
                    "node [ id 5 label \"Zo&#235; &amp; [x]\" graphics [ id 9 ] ] node[id 1]\n"
                    "node [ id 2 ] directed 1 ]"),
            "Zoë & [x] 1 2: 1>Zoë & [x]");
  EXPECT_EQ(outcome("graph [ node [ id 1 label \"x\" ] node [ id 2 label \"x\" ] ]"), "1 2:");
  EXPECT_EQ(
      outcome(
          "graph [ node [ id 1 label \"x\" bipartite 1 ] node [ id 2 label \"x\" bipartite 0 ] ]"),
      "x | x:");
  EXPECT_EQ(outcome("graph[0] graph[1]\ngraph[1] b\n", as("edges")),
            "graph[0] graph[1] b: graph[0]-graph[1] graph[1]-b");
  EXPECT_TRUE(refused("graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", "line 2"));
  EXPECT_TRUE(refused("graph [ node [ id 1 ]\nnode [ id 1 ] ]", "line 2"));
  EXPECT_TRUE(refused("graph [ node [ id 1 ]", "ends before"));
}

TEST(GraphMl, ReadsKeysAndNestedGraphs) {
  const std::string keys =
      "<key id='n' for='node' attr.name='name'/>"
      "<key id='w' for='edge' attr.name='Weight'><default>5</default></key>";
  const std::string text = graphml(
      keys,
      "<node id='0'><data key='n'>a&amp;b</data><graph><node id='1'/></graph></node><node id='2'/>"
      "<edge source='0' target='1'/><edge source='1' target='2'><data key='w'> 1 </data></edge>");
  EXPECT_EQ(outcome(text), "a&b 1 2: a&b-1 1-2");
  EXPECT_EQ(outcome(text, above(2)), "a&b 1 2: a&b-1");
  EXPECT_EQ(outcome(graphml(
                "", "<node id='a'/><node id='b'/><edge source='b' target='a' directed='true'/>")),
            "a b: b>a");
  EXPECT_TRUE(refused(graphml("", "<node id='a'/>\n<edge source='a' target='b'/>"), "line 4"));
  EXPECT_TRUE(refused(graphml("", "<node id='a'>"), "line 3"));
  EXPECT_TRUE(refused("<?xml version='1.0'?><gexf/>", "not GraphML"));
}

TEST(Sif, ReadsManyTargetsAndLoneNodes) {
  EXPECT_EQ(outcome("a pp b c\nd\nb pd c\n"), "a b c d: a-b a-c b-c");
  EXPECT_EQ(outcome("a 1\tbinds\tb\n", as(Kind::directed), ".SIF"), "a 1 b: a 1>b");
  EXPECT_TRUE(refused("a pp b\nb pp\n", "line 2", as("sif")));
}

TEST(Npy, ReadsMatricesAndEdgeArrays) {
  EXPECT_EQ(outcome(npy<double>("<f8", {2, 2}, {0, .5, .5, 0})), "0 1: 0-1");
  EXPECT_EQ(outcome(npy<char>("|b1", {1, 2}, {0, 1})), "0 | 1 2: 0-2");
  EXPECT_EQ(outcome(npy<std::int64_t>("<i8", {3, 2}, {5, 7, 7, 9, 9, 1})), "1 5 7 9: 1-9 5-7 7-9");
  EXPECT_TRUE(refused(npy<std::uint16_t>(">i2", {2, 2}, {0, 0x00FF, 0, 0}), "negative"));
  std::string fortran = npy<float>("<f4", {2, 2}, {0, 1, 0, 0});
  EXPECT_EQ(outcome(fortran.replace(fortran.find("False"), 5, "True ")), "0 1: 1>0");
  const std::string either = npy<char>("|i1", {2, 3}, {1, 2, 1, 2, 3, 0});
  EXPECT_TRUE(refused(either, option("input-format", "edges")));
  EXPECT_EQ(outcome(either, as("edges")), "1 2 3: 1-2");
  EXPECT_TRUE(refused(npy<char>("|i1", {2}, {1, 2}), "1 dimension"));
  EXPECT_TRUE(refused(npy<char>("|O", {1, 1}, {1}), "type"));
  EXPECT_EQ(io::npy_header("<u4", {~0ULL, ~0ULL, ~0ULL}).size(), 128);
}

TEST(InputFile, ReadsGzipAndStandardInput) {
  const std::string bytes = gzipped("graph [ node [ id 1 ] ]");
  EXPECT_EQ(outcome(bytes), "1:");
  EXPECT_TRUE(refused(bytes.substr(0, bytes.size() - 6), "cut short"));
  EXPECT_EQ(outcome(gzipped("1 2\n") + gzipped("2 3\n")), "1 2 3: 1-2 2-3");
  EXPECT_TRUE(refused(gzipped("1 2\n") + "2 3\n", "follow the end of the gzip"));
  EXPECT_TRUE(refused(gzipped("1 2\n") + "\x1F", "cut short"));
  const TempFile file(bytes);
  const int saved = dup(STDIN_FILENO);
  const int input = open(file.path.c_str(), O_RDONLY);
  dup2(input, STDIN_FILENO);
  EXPECT_EQ(spelled(read_network("-")), "1:");
  dup2(saved, STDIN_FILENO);
  close(input);
  close(saved);
}

TEST(InputFile, CountsLinesAcrossItsWindows) {
  // Lines of five bytes put a window's end at each place in a line, between CR and LF too.
  EXPECT_TRUE(refused(repeated("1 2\r\n", 200'000) + "3\r\n", "line 200001:"));
}

TEST(Limits, RefuseBeforeAllocating) {
  EXPECT_TRUE(refused("*Vertices 1000000000000\n", "limit"));
  EXPECT_TRUE(refused("*Vertices 99999999999999999999999\n", "limit"));
  EXPECT_TRUE(refused(banner + "coordinate pattern general\n1000000000000 1000000000000 1\n1 2\n",
                      "limit"));
  EXPECT_TRUE(refused(banner + "coordinate pattern general\n9 9 1000000000000\n1 2\n", "limit"));
  EXPECT_TRUE(refused(npy<char>("<f8", {1ULL << 40, 1ULL << 40}, {1}), "cut short"));
  EXPECT_TRUE(refused("graph [" + repeated(" a [", 100'000), "nested"));
  std::string nested;
  for (int i = 0; i < 200; ++i) nested += "<node id='" + std::to_string(i) + "'><graph>";
  EXPECT_TRUE(refused(graphml("", nested + repeated("</graph></node>", 200)), "nested"));
  EXPECT_TRUE(refused(gzipped("1 2\n", 1) + gzipped(repeated("1 2\n", 1000)) +
                          gzipped("#" + std::string(1 << 20, ' ') + "\n", 300),
                      "unpacks"));
}

TEST(Memory, FollowsTheRulesForFiles) {
  const std::vector<Edge> cells{{0, 1}, {1, 0}, {1, 2}, {2, 1}};
  const std::vector<double> even{1, 1, 3, 3};
  const std::vector<double> signs{1, 1, 3, -3};
  EXPECT_EQ(spelled(network_from_matrix(3, 3, cells, even, {"a", "b", "c"}, above(2))),
            "a b c: b-c");
  EXPECT_EQ(spelled(network_from_matrix(3, 3, cells, signs, {}, above(0))), "0 1 2: 0>1 1>0 1>2");
  EXPECT_EQ(network_from_matrix(3, 4, cells, {}, {}).graph.left, 3);
  EXPECT_THROW(network_from_matrix(3, 3, cells, signs, {}), InputError);
  EXPECT_THROW(network_from_matrix(2, 3, cells, {}, {}), InputError);
  EXPECT_THROW(network_from_edges(3, Kind::directed, cells, {}, {"a"}), InputError);
  const std::vector<std::uint8_t> sides{1, 0, 1};
  EXPECT_EQ(spelled(network_from_edges(3, Kind::bipartite, cells, {}, {}, {}, sides)),
            "1 | 0 2: 1-0 1-2");
  EXPECT_THROW(make_network({Kind::bipartite, 3, 1, cells}), InputError);
}

TEST(LargestComponent, KeepsOrderAndSides) {
  ReadOptions options = as(Kind::bipartite);
  options.largest_component = true;
  EXPECT_EQ(outcome("a x\nb y\nc y\nc z\n", options), "b c | y z: b-y c-y c-z");
}

// The folder's README has a row for each file: | name | directed | nodes | edges | ...
TEST(RealNetworks, HaveTheirPublishedCounts) {
  const char* folder = std::getenv("NULLNET_NETWORKS");
  if (folder == nullptr || *folder == 0) GTEST_SKIP() << "NULLNET_NETWORKS is not set";
  std::ifstream readme(std::string(folder) + "/README.md");
  int files = 0;
  for (std::string line; std::getline(readme, line);) {
    std::string bar, name, directed;
    std::size_t nodes = 0, edges = 0;
    if (!(std::istringstream(line) >> bar >> name >> bar >> directed >> bar >> nodes >> bar >>
          edges))
      continue;
    ReadOptions options;
    if (line.find("--threshold 0") != std::string::npos) options.threshold = 0;
    // Alon's lists do not state their direction.
    if (name.starts_with("coli") || name.ends_with("_st.txt")) options.kind = Kind::directed;
    const Graph graph = read_network(folder + ("/" + name), options).graph;
    EXPECT_EQ(graph.nodes, nodes) << name;
    EXPECT_EQ(graph.edges.size(), edges) << name;
    EXPECT_EQ(graph.kind == Kind::directed, directed == "yes") << name;
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace nullnet::test
