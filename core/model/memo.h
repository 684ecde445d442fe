#pragma once

#include <concepts>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace asmheat {

/// Owns what has been worked out from a log or a fork. Each result is computed once, by the first thread that asks for
/// it. A result must hold no `LogPtr` or `ForkRef`, or its owner is never freed.
class Memo
{
public:
    /// `subject` is the part of the log, or the earlier result, that the value is about.
    template<std::invocable Compute, typename Value = std::invoke_result_t<Compute>>
    const Value& of(const void* subject, Compute compute) const
    {
        Entry& entry = entryFor({subject, typeid(Value)});
        std::call_once(entry.once, [&] { entry.value = std::make_shared<const Value>(compute()); });
        return *static_cast<const Value*>(entry.value.get());
    }

private:
    using Key = std::pair<const void*, std::type_index>;

    struct Entry
    {
        std::once_flag once;
        std::shared_ptr<const void> value;
    };

    Entry& entryFor(const Key& key) const
    {
        const std::scoped_lock lock(m_mutex);
        return m_entries[key];
    }

    mutable std::mutex m_mutex;
    mutable std::map<Key, Entry> m_entries;
};

} // namespace asmheat
