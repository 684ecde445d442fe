#pragma once

#include <QtAssert>

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace asmheat {

/// A list that never changes, and whose items may be made only when they are first asked for. Its length is known
/// without them. Copies share the items, and any thread may ask.
template<typename Item>
class LazyList
{
public:
    using Items = std::vector<Item>;

    LazyList() = default;

    explicit LazyList(Items items)
        : m_size(items.size())
        , m_shared(std::make_shared<Shared>(nullptr, std::move(items)))
    {
    }

    /// `make` must give exactly `size` items.
    LazyList(std::size_t size, std::function<Items()> make)
        : m_size(size)
        , m_shared(std::make_shared<Shared>(std::move(make)))
    {
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }

    const Item* begin() const { return empty() ? nullptr : items().data(); }
    const Item* end() const { return begin() + m_size; }
    const Item& operator[](std::size_t index) const { return items()[index]; }
    const Item& front() const { return items().front(); }
    const Item& back() const { return items().back(); }

private:
    struct Shared
    {
        std::function<Items()> make;
        Items items;
        std::once_flag once;
    };

    const Items& items() const
    {
        if (m_shared->make)
            std::call_once(m_shared->once, [this] { m_shared->items = m_shared->make(); });
        Q_ASSERT(m_shared->items.size() == m_size);
        return m_shared->items;
    }

    std::size_t m_size = 0;
    std::shared_ptr<Shared> m_shared;
};

} // namespace asmheat
