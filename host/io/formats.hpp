// The reader of each format. Each gives the network as the file states it.
#pragma once

#include "host/io/input_file.hpp"
#include "host/io/layout.hpp"
#include "host/io/raw.hpp"

namespace nullnet::io {

Raw read_edge_list(DelimitedText& table, const EdgeLayout& layout, const ReadOptions& options);
Raw read_text_matrix(DelimitedText& table, const MatrixLayout& layout, const ReadOptions& options);
Raw read_mtx(InputFile& file, const ReadOptions& options);
Raw read_gml(InputFile& file, const ReadOptions& options);
Raw read_graphml(InputFile& file, const ReadOptions& options);
Raw read_pajek(InputFile& file, const ReadOptions& options);
Raw read_sif(InputFile& file, const ReadOptions& options);
Raw read_adjacency(InputFile& file, const ReadOptions& options);
Raw read_dimacs(InputFile& file, const ReadOptions& options);
Raw read_metis(InputFile& file, const ReadOptions& options);
Raw read_ucinet(InputFile& file, const ReadOptions& options);

/// A file's format, by its content before its name; "edges" for any table, which may yet
/// turn out to be a matrix.
/// Fails for a format that is known and not read.
std::string detect_format(InputFile& file, const std::string& path, const ReadOptions& options);

/// Whether the file has the lines and the numbers that its first line would announce in METIS, as
/// far as can be seen. Fails if it is as good an edge list.
bool is_metis(InputFile& file, bool named_so);

/// The place among `names` of the network that the options ask for. Fails if there are several and
/// the options do not say; `more` is further advice for that case.
std::size_t choose_network(const std::vector<std::string>& names, const ReadOptions& options,
                           std::string_view more = "");

/// Says which rows were skipped as a title, if any.
void note_titles(Raw& raw, const DelimitedText& table, std::size_t titles);

}  // namespace nullnet::io
