// DIMACS, METIS, UCINET DL and adjacency lists; files of several networks; formats that are not
// read.
#include "tests/io/files.hpp"

namespace nullnet::test {
namespace {

ReadOptions network(const char* name) { return with(&ReadOptions::network, name); }

TEST(Dimacs, ReadsEdgesAndArcs) {
  EXPECT_EQ(outcome("c one\nc\np edge 4 2\nn 1 5\ne 1 2\ne 3 2\n"), "1 2 3 4: 1-2 2-3");
  EXPECT_EQ(outcome("p sp 3 2\na 2 1 0\na 2 3 7\n"), "1 2 3: 2>1 2>3");
  EXPECT_EQ(outcome("p tw 3 1\n1 3\n"), "1 2 3: 1-3");
  EXPECT_TRUE(refused("p edge 3 3\ne 1 2\n", "cut short"));
  EXPECT_TRUE(refused("p edge 3 1\ne 1 4\n", "line 2"));
  EXPECT_TRUE(refused("p cnf 3 1\n1 2 0\n", "formula"));
}

TEST(Metis, ReadsWeightsAndEmptyLines) {
  EXPECT_EQ(outcome("% c\n4 2\n2\n1 4\n\n2\n"), "1 2 3 4: 1-2 2-4");
  const Network weighted = read_text("3 2 011\n7 2 5\n8 1 5 3 6\n9 2 6\n");
  EXPECT_EQ(spelled(weighted), "1 2 3: 1-2 2-3");
  EXPECT_EQ(weighted.weights, (std::vector<double>{5, 6}));
  EXPECT_EQ(numbers_of(attribute_of(weighted, "weight")), (std::vector<double>{7, 8, 9}));
  const char* ring = "4 4\n2 4\n1 3\n2 4\n1 3\n";
  EXPECT_TRUE(refused(ring, option("input-format", "metis")));
  EXPECT_EQ(outcome(ring, as("metis")), "1 2 3 4: 1-2 1-4 2-3 3-4");
  EXPECT_EQ(outcome(ring, {}, ".graph"), "1 2 3 4: 1-2 1-4 2-3 3-4");
  EXPECT_TRUE(refused("3 2\n2\n1 3\n", "both of its ends", as("metis")));
}

TEST(Ucinet, ReadsEachLayout) {
  for (const char* text : {
           "dl n=3\nlabels:\na,b\nc\ndata:\n0 1 0\n1 0 1\n0 1 0\n",
           "DL N = 3 FORMAT = FULLMATRIX LABELS EMBEDDED\nDATA:\na b c\na 0 1 0 b 1 0 1\nc 0 1 0\n",
           "DL\nN=3\nFORMAT=LOWERHALF DIAGONAL ABSENT\nROW LABELS:\n\"a\"\n\"b\"\n\"c\"\nCOLUMN "
           "LABELS:\na b c\nDATA:\n1\n0 1\n",
           "dl n 3, format upperhalf\nlabels: a b c\ndata: 0 1 0 0 1 0\n",
       }) {
    EXPECT_EQ(outcome(text), "a b c: a-b b-c") << text;
  }
  EXPECT_EQ(outcome("dl\nN=3\nformat=edgelist1\ndata:\n1 2 4\n2 1\n"), "1 2 3: 1>2 2>1");
  EXPECT_EQ(outcome("dl n=3 format=nodelist1\nlabels embedded:\ndata:\nb a c\na\n"),
            "b a c: b>a b>c");
  EXPECT_EQ(outcome("dl nr=2 nc=2 format=edgelist2\nlabels embedded\ndata:\na x\nb x\nb y\n"),
            "a b | x y: a-x b-x b-y");
  EXPECT_EQ(outcome("dl nr=1, nc=2\ndata:\n0 1\n"), "1 | 1 2: 1-2");
  EXPECT_TRUE(refused("dl n=2\ndata:\n0 1\n1\n", "ends before"));
  EXPECT_TRUE(refused("dl n=2 format=blockmatrix\ndata:\n", "blockmatrix"));
  EXPECT_TRUE(refused("dl n=2 format=el1 labels embedded\ndata:\na b\nb c\n", "line 4"));
}

TEST(Adjacency, ReadsANodeAndItsNeighbours) {
  const char* even = "p;q;r\nq;r;s\nt;p;s\n";
  EXPECT_TRUE(refused(even, option("input-format", "adjacency")));
  EXPECT_EQ(read_text(even, as("adjacency")).graph.edges.size(), 6);
  EXPECT_TRUE(refused("0 1 2 3\n1 2\n2 3\n3\n", option("input-format", "adjacency")));
  EXPECT_EQ(outcome("0: 1 2\n1: 2\n3:\n", as("adjacency")), "0 1 2 3: 0-1 0-2 1-2");
  EXPECT_EQ(outcome("Ann B\tx,y\tz\nBo C\nCy\tz\n",
                    with(&ReadOptions::kind, Kind::bipartite, as("adjacency"))),
            "Ann B Bo C Cy | x,y z: Ann B-x,y Ann B-z Cy-z");
}

TEST(SeveralNetworks, AreChosenByNumberOrName) {
  for (const char* text : {
           "*Vertices 3\n*Arcs :1 \"likes\"\n1 2\n*Arcs :2 \"fears\"\n2 3\n",
           "*Vertices 3\n*Arcs :1 \"likes\"\n*Arcs :2 \"fears\"\n*Arcs\n1: 1 2\n2: 2 3\n",
           "*Network likes\n*Vertices 2\n*Edges\n1 2\n*Network fears\n*Vertices 3\n*Arcs\n2 3\n",
           "dl n=3 nm=2\nmatrix labels:\nlikes fears\ndata:\n0 1 0 0 0 0 0 0 0\n0 0 0 0 0 1 0 0 "
           "0\n",
           "dl n=3 nm=2 format=edgelist1\nmatrix labels:\nlikes fears\ndata:\n1 2\n!\n2 3\n",
           "graph [ label \"likes\" node [ id 1 ] ] graph [ name \"fears\" directed 1 node [ id 1 "
           "] node [ id 2 ] node [ id 3 ] edge [ source 2 target 3 ] ]",
           "<graphml><graph id='likes'/><graph id='fears' edgedefault='directed'><node "
           "id='1'/><node id='2'/><node id='3'/><edge source='2' target='3'/></graph></graphml>",
       }) {
    EXPECT_TRUE(refused(text, "1 'likes', 2 'fears'")) << text;
    EXPECT_EQ(outcome(text, network("2")), "1 2 3: 2>3") << text;
    EXPECT_EQ(outcome(text, network("fears")), "1 2 3: 2>3") << text;
    EXPECT_TRUE(refused(text, "picks no network", network("3"))) << text;
  }
  const char* matrices = "*Vertices 2\n*Matrix\n0 1\n0 0\n*Matrix\n0 0\n1 0\n";
  EXPECT_EQ(outcome(matrices, network("2")), "1 2: 2>1");
  EXPECT_EQ(outcome(matrices, network("all")), "1 2: 1>2 2>1");
  EXPECT_TRUE(refused("a b\n", "does not apply", network("1")));
}

TEST(Formats, AcceptWhatIsValid) {
  EXPECT_EQ(outcome("*Partition p\n*Vertices 2\n1\n2\n*Network n\n*Description \"d\"\n*Vertices "
                    "2\n*Arcs\n1 2\n"),
            "1 2: 1>2");
  EXPECT_EQ(
      outcome("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 directed \"N\" ] ]"),
      "1 2: 1-2");
}

TEST(Formats, ThatAreNotReadAreRefusedByName) {
  const std::pair<const char*, const char*> files[] = {{"digraph G {\na -> b\nb -> c\n}\n", "DOT"},
                                                       {"graph {\na -- b\n}\n", "DOT"},
                                                       {"{\n\"nodes\": []\n}\n", "JSON"},
                                                       {"[[1, 2],\n[2, 3]]\n", "JSON"},
                                                       {"nodedef>name VARCHAR\na\n", "GDF"},
                                                       {"LEDA.GRAPH\nvoid\n", "LEDA"},
                                                       {"(tlp \"2.3\"\n", "Tulip"},
                                                       {"*Node data\nID age\n", "VNA"},
                                                       {">>graph6<<DQc\n", "graph6"},
                                                       {"<?xml version='1.0'?><gexf/>", "GEXF"}};
  for (const auto& [text, name] : files) EXPECT_TRUE(refused(text, name)) << text;
  EXPECT_NE(outcome("1 a\n2 b\n#\n1 2\n", {}, ".tgf").find("Trivial Graph"), std::string::npos);
}

}  // namespace
}  // namespace nullnet::test
