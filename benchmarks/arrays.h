// Host arrays that are filled and checked on all cores. On one core, that takes far longer than what is timed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <future>
#include <thread>
#include <vector>

// Leaves new items unset, so that the threads that fill an array are the first to touch its pages.
template <class Item> struct UnsetAllocator : std::allocator<Item> {
    template <class Other> struct rebind { using other = UnsetAllocator<Other>; };
    template <class Other> void construct(Other *place) { ::new (place) Other; }
};

template <class Item> using Array = std::vector<Item, UnsetAllocator<Item>>;

// Cuts 0 .. count - 1 into a range for each thread, and calls body(begin, end). Rethrows the first range's exception.
template <class Body> void for_ranges(size_t count, size_t work, const Body &body) {
    constexpr size_t work_per_thread = 1 << 16;
    const size_t threads =
        std::clamp<size_t>(work / work_per_thread, 1, std::max(1U, std::thread::hardware_concurrency()));
    std::vector<std::future<void>> others;
    for (size_t t = 1; t < threads; t++)
        others.push_back(std::async(std::launch::async, body, count * t / threads, count * (t + 1) / threads));
    body(0, count / threads);
    for (std::future<void> &other : others) other.get();
}

template <class Visit> void for_indices(size_t count, const Visit &visit) {
    for_ranges(count, count, [&](size_t begin, size_t end) {
        for (size_t k = begin; k < end; k++) visit(k);
    });
}

// Visits the index of each key. Those of equal keys are visited by one thread, in order. Keys are below `bound`.
template <class Visit> void for_keys(const Array<uint64_t> &keys, bool sorted, uint64_t bound, const Visit &visit) {
    for_ranges(bound, keys.size(), [&](uint64_t low, uint64_t high) {
        const auto place = [&](uint64_t key) {
            return size_t(lower_bound(keys.begin(), keys.end(), key) - keys.begin());
        };
        for (size_t k = sorted ? place(low) : 0, end = sorted ? place(high) : keys.size(); k < end; k++)
            if (keys[k] - low < high - low) visit(k);
    });
}

template <class Item, class Make> Array<Item> array_of(size_t count, const Make &make) {
    Array<Item> items(count);
    for_indices(count, [&](size_t k) { items[k] = Item(make(k)); });
    return items;
}

template <class Item, class Source> Array<Item> converted(const Source &source) {
    return array_of<Item>(source.size(), [&](size_t k) { return source[k]; });
}

// The row of each entry, from the offsets of CSR.
template <class Offset> Array<uint64_t> rows_from(const Offset *offsets, uint64_t nrows) {
    Array<uint64_t> rows(static_cast<size_t>(offsets[nrows]));
    for_indices(nrows,
                [&](uint64_t row) { std::fill(rows.data() + offsets[row], rows.data() + offsets[row + 1], row); });
    return rows;
}
