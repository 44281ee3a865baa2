# Every kernel, as header=Struct[,Struct...]. Each is compiled once for every team.
set(kernels
  generate/copy_graph.hpp=CopyGraphs
  generate/draw_degrees.hpp=DrawDegrees
  generate/grow.hpp=Grow
  generate/match_stubs.hpp=MatchStubs
  generate/realise.hpp=Realise
  generate/scatter.hpp=Scatter
  generate/select_pairs.hpp=SelectPairs
  generate/watts_strogatz.hpp=WattsStrogatz
  measure/attack.hpp=AttackPaths
  measure/betweenness.hpp=BuildCores,ScorePaths,SummariseScores
  measure/components.hpp=CountComponents
  measure/cooccurrence.hpp=CountShared
  measure/count_links.hpp=CountLinks
  measure/degree_mixing.hpp=MixDegrees
  measure/degree_table.hpp=TabulateDegrees
  measure/degrees.hpp=CountDegrees
  measure/diameter.hpp=BoundDiameter
  measure/distances.hpp=SumDistances
  measure/length_rows.hpp=BuildLengthRows
  measure/neighbourhoods.hpp=SumLocalEfficiency,SumNestedness
  measure/percolation.hpp=Percolate
  measure/ranked_rows.hpp=RankRows
  measure/rows.hpp=BuildRows
  measure/strengths.hpp=SumStrengths,WeighClubs
  measure/sum_subgraphs.hpp=FindSubgraphs,SumSubgraphs
  measure/tetrad_cliques.hpp=CountTetradCliques
  measure/tetrads.hpp=CountTetrads
  measure/triads.hpp=CountTriads
  measure/underlying.hpp=MergeArcs
  measure/weighted_paths.hpp=SumWeightedPaths
  measure/weighted_triangles.hpp=WeighTriangles
  rewire/hubify.hpp=Hubify
  rewire/keep_connected.hpp=KeepConnected
  rewire/keep_pairs.hpp=KeepPairs
  rewire/keep_rules.hpp=KeepRules
  rewire/overlap.hpp=CountOverlap
  rewire/reshape.hpp=Reshape
  rewire/switch_edges.hpp=SwitchEdges
  weights/correlate.hpp=Correlate
  weights/deal.hpp=DealWeights
  weights/deal_by_length.hpp=DealByLength
  weights/draw_counts.hpp=DrawCounts
  weights/fit_strengths.hpp=FitStrengths)

# Writes a source file that includes a team's header and those on some of the lines above, and
# instantiates `signature` for their structs, with KERNEL standing for each name.
function(nullnet_instantiate source lines team_header signature)
  set(includes "#include \"${team_header}\"\n")
  set(instances "")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "^(.*)=(.*)$" _ ${line})
    string(APPEND includes "#include \"kernels/${CMAKE_MATCH_1}\"\n")
    string(REPLACE "," ";" names ${CMAKE_MATCH_2})
    foreach(name IN LISTS names)
      string(REPLACE KERNEL nullnet::${name} instance "${signature}")
      string(APPEND instances "template ${instance};\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${source} CONTENT "${includes}${instances}")
endfunction()

list(TRANSFORM kernels REPLACE "^.*=" "" OUTPUT_VARIABLE names)
string(REPLACE ";" "," names "${names}")
string(REGEX REPLACE "([A-Za-z0-9]+)" " struct \\1" kernel_types ${names})
string(REGEX REPLACE "([A-Za-z0-9]+)" " \"\\1\"" kernel_names ${names})
configure_file(device/kernels.hpp.in device/kernels.hpp)

add_library(nullnet_kernels OBJECT device/device.cpp cpu/device.cpp)
target_link_libraries(nullnet_kernels PUBLIC nullnet_options)

set(levels baseline)
if(NULLNET_AVX AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(cpu/device.cpp PROPERTIES COMPILE_DEFINITIONS NN_HAS_AVX)
  list(APPEND levels avx2 avx512)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512vpopcntdq
      -mprefer-vector-width=512)
endif()
foreach(level IN LISTS levels)
  foreach(line IN LISTS kernels)
    get_filename_component(name ${line} NAME_WE)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${level}/${name}.cpp)
    nullnet_instantiate(${source} ${line} kernels/cpu/team.hpp
                        "void nullnet::${level}::run<KERNEL>(const void*, const nullnet::CpuTask&)")
    set_source_files_properties(${source} PROPERTIES
      COMPILE_DEFINITIONS NN_SIMD=${level} COMPILE_OPTIONS "-fno-math-errno;-fno-tree-slp-vectorize;${${level}_flags}")
    target_sources(nullnet_kernels PRIVATE ${source})
  endforeach()
endforeach()

if(NULLNET_HAS_CUDA)
  # nvcc takes seconds to read CUB, so kernels share a few files. The first has those that say
  # `hot = true`, which must not spill registers.
  set(hot "/(betweenness|distances|switch_edges)[.]")
  set(connected "/(keep_connected|reshape)[.]")
  set(rewire "^rewire/")
  set(others ".")
  set(left ${kernels})
  foreach(group hot connected rewire others)
    set(lines ${left})
    list(FILTER lines INCLUDE REGEX ${${group}})
    list(FILTER left EXCLUDE REGEX ${${group}})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/cuda/${group}.cu)
    nullnet_instantiate(${source} "${lines}" kernels/cuda/function.cuh
                        "const void* nullnet::cuda_function<KERNEL>(bool)")
    target_sources(nullnet_kernels PRIVATE ${source})
  endforeach()
  target_sources(nullnet_kernels PRIVATE cuda/largest.cu cuda/device.cpp)
  target_link_libraries(nullnet_kernels PUBLIC CUDA::cudart_static)
  target_compile_options(nullnet_kernels PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-lineinfo;-Xfatbin=-compress-all>")
  if(NULLNET_WERROR)
    target_compile_options(nullnet_kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
  endif()
  # CUDA 12 is for older drivers and cards, where some spills are accepted.
  if(NULLNET_WERROR AND CUDAToolkit_VERSION_MAJOR GREATER 12)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/cuda/hot.cu PROPERTIES
                                COMPILE_OPTIONS -Xptxas=--warn-on-spills,--warning-as-error)
  endif()
else()
  target_sources(nullnet_kernels PRIVATE cuda/absent.cpp)
endif()
