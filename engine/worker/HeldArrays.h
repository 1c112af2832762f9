#pragma once

#include <fftexplorer/Array.h>

#include <list>

namespace fftx {

using ArrayId = std::uint64_t;

/// The arrays that a worker holds, so that each is sent once. It keeps none alive: what the program drops, the worker
/// drops with the next request.
class HeldArrays {
public:
    struct Plan {
        /// One for each array of the request.
        std::vector<ArrayId> used;
        /// Those that the worker lacks.
        std::vector<Array> missing;
        std::vector<ArrayId> missingIds;
        /// All that it should hold from now on.
        std::vector<ArrayId> kept;
    };

    /// The limits yield to the needs of one request.
    explicit HeldArrays(Index mostBytes, std::size_t mostArrays = 32)
        : m_mostBytes(mostBytes), m_mostArrays(mostArrays) {}

    Plan plan(const std::vector<Array>& arrays);
    /// Takes the worker's word, as it may have had no room.
    void keepOnly(const std::vector<ArrayId>& ids);
    bool holds(const Array& array) const;
    Index bytes() const;

private:
    struct Entry {
        ArrayId id;
        /// Without its owner. Once that has gone, the address may mean other values.
        Array view;
        std::weak_ptr<void> owner;

        bool is(const Array& array) const { return view.isSameView(array) && !owner.expired(); }
    };

    Index m_mostBytes;
    std::size_t m_mostArrays;
    ArrayId m_lastId = 0;
    /// The most recently used first.
    std::list<Entry> m_entries;
};

} // namespace fftx
