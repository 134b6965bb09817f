/* A store's entries in another layout, cached with it. */
#pragma once

#include "storage/store.h"

/* Replaces the store of a dense matrix by a sparse one, which is cached, and leaves any other. */
GrB_Info store_sparse_view(Scope *scope, Store **store);
/* For a product with a dense matrix that its sparse view would make quicker: whether enough have met these values. */
bool listing_pays(Store *store, bool transposed);
/* Replaces a store by one with its entries in a layout, as convert_layout gives them. The conversion is cached. */
GrB_Info store_in_layout(Scope *scope, Store **store, Layout layout);
/* The same, for the entries alone. */
GrB_Info store_view(Scope *scope, Store *store, Layout layout, Entries *view);
/* The same, dense. An empty vector has no dense form worth making, and kernels take it as it is. */
GrB_Info store_dense_view(Scope *scope, Store *vector, Entries *view);
