#pragma once

// The whole public API. Start with compare, sample and measure in run.hpp.

#include "nullnet/catalog.hpp"
#include "nullnet/cluster.hpp"
#include "nullnet/cohort.hpp"
#include "nullnet/directory.hpp"
#include "nullnet/error.hpp"
#include "nullnet/executor.hpp"
#include "nullnet/graph.hpp"
#include "nullnet/network.hpp"
#include "nullnet/options.hpp"
#include "nullnet/pairs.hpp"
#include "nullnet/read.hpp"
#include "nullnet/report.hpp"
#include "nullnet/result.hpp"
#include "nullnet/run.hpp"
#include "nullnet/study.hpp"
#include "nullnet/write.hpp"
