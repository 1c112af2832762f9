#pragma once

#include <cstddef>
#include <type_traits>

namespace fftx {

/// Stands for an initialiser of any type.
struct AnyMember {
    template <class T>
    operator T() const;
};

template <class Struct, class... Counted>
constexpr std::size_t memberCount() {
    if constexpr (requires { Struct{Counted{}..., AnyMember{}}; })
        return memberCount<Struct, Counted..., AnyMember>();
    else
        return sizeof...(Counted);
}

/// Calls `visit` with all the members of a plain struct. A miscount does not compile.
template <class Struct, class Visit>
void visitMembers(Struct& value, const Visit& visit) {
    constexpr std::size_t count = memberCount<std::remove_const_t<Struct>>();
    static_assert(count <= 24 && (count > 0 || std::is_empty_v<Struct>));
#define FFTX_MEMBERS(number, ...)                                                                                      \
    if constexpr (count == (number)) {                                                                                 \
        auto& [__VA_ARGS__] = value;                                                                                   \
        visit(__VA_ARGS__);                                                                                            \
    }
    FFTX_MEMBERS(1, a)
    FFTX_MEMBERS(2, a, b)
    FFTX_MEMBERS(3, a, b, c)
    FFTX_MEMBERS(4, a, b, c, d)
    FFTX_MEMBERS(5, a, b, c, d, e)
    FFTX_MEMBERS(6, a, b, c, d, e, f)
    FFTX_MEMBERS(7, a, b, c, d, e, f, g)
    FFTX_MEMBERS(8, a, b, c, d, e, f, g, h)
    FFTX_MEMBERS(9, a, b, c, d, e, f, g, h, i)
    FFTX_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
    FFTX_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
    FFTX_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    FFTX_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    FFTX_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    FFTX_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    FFTX_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    FFTX_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    FFTX_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    FFTX_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    FFTX_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    FFTX_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    FFTX_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    FFTX_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    FFTX_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef FFTX_MEMBERS
}

} // namespace fftx
