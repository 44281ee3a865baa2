// Every command and option of the program, with its help.
#include "host/cli/commands.hpp"

#include <fmt/format.h>

#include "nullnet/read.hpp"
#include "nullnet/write.hpp"

namespace nullnet::cli {

std::vector<Command> commands() {
  const Flag null{"null", "MODEL",
                  "An ensemble to compare with; may be repeated (default: degree, and for a "
                  "correlation matrix also correlation)"};
  const Flag from{"from", "FILE", "The network that rewiring steps start from"};
  const Flag samples{"samples", "N", "Graphs in each ensemble (default: 1000)"};
  const Flag stats{"stats", "A,B",
                   "Groups or single columns, or none; see nullnet list (default: a quick set for "
                   "the kind of graph)"};
  const Flag seed{"seed", "S", "A 64-bit seed (default: random, and printed)"};
  const Flag sweeps{"sweeps", "K", "Switch attempts per edge for each sample (default: auto)"};
  const Flag format{"format", "F", "table, json or csv, on standard output (default: table)"};
  const Flag pairs{"pairs", "FILE",
                   "Write a statistic of pairs here, as CSV with a row for each pair"};
  const FlagGroup reading{
      "Reading",
      {{"directed", "", "Edges have a direction (default: as the file declares)"},
       {"undirected", "", "Edges have none"},
       {"bipartite", "", "Sources and targets, or rows and columns, are two kinds of node"},
       {"columns", "S,T[,W]", "The source, target and weight columns, by number from 1 or by name"},
       {"header", "", "A table's first row names its columns (default: detected)"},
       {"no-header", "", "It is data"},
       {"skip", "N", "Skip N lines at the top, and take no other for a title"},
       {"network", "NAME",
        "Which of a file's several networks, relations or MATLAB variables, by name or number from "
        "1"},
       {"nodes", "FILE",
        "A table of node attributes, or a list of labels as a set; may be repeated"},
       {"threshold", "X", "Keep the edges with a weight above X"},
       {"density", "X", "Keep the strongest edges, a share X of all pairs; a list makes a cohort"},
       {"signed", "", "Keep negative weights; a threshold or density then goes by size"},
       {"largest-component", "", "Keep only the largest connected component"},
       {"input-format", "F",
        fmt::format("{} (default: detected)", fmt::join(input_formats(), ", "))}}};
  const FlagGroup hardware{
      "Hardware",
      {{"backend", "B", "auto, cuda, cpu or reference; cuda never falls back (default: auto)"},
       {"threads", "T", "CPU threads (default: all that the process may use)"},
       {"devices", "0,1", "CUDA devices (default: all; under mpirun, one for each rank)"}}};
  const FlagGroup storing{
      "Long-run",
      {{"out", "DIR", "Write a run directory, with each sample's statistics"},
       {"graphs", "", "Keep the graphs in it too"},
       {"resume", "", "Finish the run in DIR, extend it to more samples, or start it"},
       {"shard", "K/N", "Do the K-th of N parts, K from 0; needs --seed and --out"},
       {"no-mpi", "", "Work alone even though started by mpirun or srun"}}};

  return {
      {{"compare",
        "FILE... [--null MODEL]...",
        "Compare a network, or a cohort, with one or more random ensembles",
        {{"", {null, samples, stats, seed, sweeps, format, pairs}}, reading, storing, hardware},
        {"examples/karate.txt", "coli.txt --directed --null mutual --stats triads",
         "power.gml --null connected --null er --samples 10000",
         "subjects.mat --density 0.1,0.2 --format csv"}},
       compare_command,
       true},
      {{"sample",
        "MODEL... [--from FILE]",
        "Draw and measure ensembles, side by side",
        {{"", {from, samples, stats, seed, sweeps, format, pairs}}, reading, storing, hardware},
        {"pa:n=1000,m=3 sf:n=1000,gamma=3,m=3 pa:n=1000,m=3+dehub",
         "degree --from power.gml --samples 100000 --stats none --out nulls --graphs"}},
       sample_command,
       true},
      {{"measure",
        "FILE...",
        "Measure a network, or a cohort",
        {{"", {stats, seed, format, pairs}}, reading, hardware},
        {"examples/karate.txt --stats motif4,node.betweenness"}},
       measure_command},
      {{"export",
        "DIR --to FORMAT [--index I]",
        "Print a run directory's graphs, with their labels",
        {{"",
          {{"to", "FORMAT", fmt::format("{} (default: csv)", fmt::join(output_formats(), ", "))},
           {"index", "I", "One sample, counted from 0 (default: all)"},
           {"model", "MODEL",
            "The ensemble, if the run has several: its model or number from 0"}}}},
        {"nulls --to csv > nulls.csv", "nulls --to graphml --index 7 > seventh.graphml"}},
       export_command},
      {{"merge",
        "DIR... --out DIR",
        "Join shards into one run",
        {{"",
          {{"out", "DIR", "The new run directory"},
           {"resume", "", "Finish a merge that was interrupted"},
           format,
           pairs}}},
        {"shards/* --out whole"}},
       merge_command},
      {{"verify", "", "Check this machine's back ends against the reference path", {hardware}, {}},
       verify_command},
      {{"list", "", "List the models and statistics, with their parameters", {}, {}},
       list_command}};
}

}  // namespace nullnet::cli
