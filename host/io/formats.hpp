// The reader of each format. Each gives the network as the file states it.
#pragma once

#include "host/io/input_file.hpp"
#include "host/io/layout.hpp"
#include "host/io/raw.hpp"

namespace nullnet::io {

Raw read_edge_list(DelimitedText& table, const EdgeLayout& layout, const ReadOptions& options);
Raw read_text_matrix(DelimitedText& table, const MatrixLayout& layout, const ReadOptions& options);
Raw read_npy(InputFile& file, const ReadOptions& options);
Raw read_mtx(InputFile& file, const ReadOptions& options);
Raw read_gml(InputFile& file, const ReadOptions& options);
Raw read_graphml(InputFile& file, const ReadOptions& options);
Raw read_pajek(InputFile& file, const ReadOptions& options);
Raw read_sif(InputFile& file, const ReadOptions& options);

/// Says which rows were skipped as a title, if any.
void note_titles(Raw& raw, const DelimitedText& table, std::size_t titles);

}  // namespace nullnet::io
