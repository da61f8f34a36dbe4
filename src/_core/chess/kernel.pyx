# tenfold: vector paths
"""The chess engine, as one unit for the C compiler. Each included file has one job."""

from tenfold._core.pages cimport allocate_pages


cdef void *allocated(size_t size) except NULL:
    cdef void *pages = allocate_pages(size)
    if pages == NULL:
        raise MemoryError
    return pages


include "../spellings.pxi"
include "attacks.pxi"
include "making.pxi"
include "movegen.pxi"
include "perft.pxi"
include "spelling.pxi"
include "state.pxi"
include "exchange.pxi"
include "terms.pxi"
include "attack_terms.pxi"
include "network.pxi"
include "evaluation.pxi"
include "table.pxi"
include "picker.pxi"
include "line.pxi"
include "quiescence.pxi"
include "search.pxi"
include "root.pxi"
include "mate.pxi"
include "selfplay.pxi"
include "gradient.pxi"
include "environment.pxi"
