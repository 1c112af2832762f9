#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace fftx {

/// A value that the GUI thread describes and the first thread to need it computes.
template <class T>
class Lazy {
public:
    explicit Lazy(std::function<T()> compute) : m_compute(std::move(compute)) {}
    explicit Lazy(T value) : m_value(std::move(value)), m_isReady(true) {}

    const T& get() {
        const std::lock_guard lock(m_mutex);
        if (!m_isReady) {
            m_value = m_compute();
            m_isReady = true;
        }
        return m_value;
    }

    /// Never waits; null until get() has returned once.
    const T* peek() const { return m_isReady ? &m_value : nullptr; }

private:
    std::function<T()> m_compute;
    std::mutex m_mutex;
    T m_value{};
    std::atomic<bool> m_isReady = false;
};

template <class T>
using LazyPointer = std::shared_ptr<Lazy<T>>;

/// Lets new plans reuse what the plans before them computed. A value lives only as long as some plan holds it.
class LazyPool {
public:
    /// `key` must name everything that the value depends on. It may hold an array's address if `compute` holds the
    /// array, which keeps the address from being used again.
    template <class T>
    LazyPointer<T> share(const std::string& key, std::function<T()> compute) {
        std::erase_if(m_values, [](const auto& entry) { return entry.second.expired(); });
        std::weak_ptr<void>& slot = m_values[key];
        auto value = std::static_pointer_cast<Lazy<T>>(slot.lock());
        if (!value)
            slot = value = std::make_shared<Lazy<T>>(std::move(compute));
        return value;
    }

private:
    std::map<std::string, std::weak_ptr<void>> m_values;
};

} // namespace fftx
