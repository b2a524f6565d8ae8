/* Stream-ordered allocation. A pool keeps no memory, since no address is ever used twice. */
#pragma once

#include "machine/memory.h"

/* A graph's allocation has come into use, or gone out of it. */
void pools_count_graph_memory(const Region *region, bool is_in_use);
