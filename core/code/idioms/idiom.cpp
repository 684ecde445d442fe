#include "core/code/idioms/idiom.h"

#include <algorithm>
#include <array>

namespace asmheat {

std::optional<Idiom> idiomOfStub(std::string_view name)
{
    using enum Idiom;
    using Part = std::pair<std::string_view, Idiom>;
    static constexpr std::array parts{Part("SafepointBlob", SafepointPoll),
                                      Part("polling_page_", SafepointPoll),
                                      Part("ic_miss", InlineCache),
                                      Part("method_entry_barrier", Prologue),
                                      Part("new_instance", Allocation),
                                      Part("new_array", Allocation),
                                      Part("new_type_array", Allocation),
                                      Part("new_object_array", Allocation),
                                      Part("new_multi_array", Allocation),
                                      Part("multianewarray", Allocation),
                                      Part("complete_monitor_", Lock),
                                      Part("monitorenter", Lock),
                                      Part("monitorexit", Lock),
                                      Part("write_ref_field_p", GcBarrier),
                                      Part("g1_wb_", GcBarrier),
                                      Part("_barrier_slow", GcBarrier),
                                      Part("load_barrier_on_", GcBarrier),
                                      Part("store_barrier_on_", GcBarrier),
                                      Part("load_reference_barrier", GcBarrier),
                                      Part("throw_range_check", RangeCheck),
                                      Part("throw_null_pointer", NullCheck),
                                      Part("throw_class_cast", TypeCheck),
                                      Part("throw_array_store", TypeCheck),
                                      Part("subtype_check", TypeCheck),
                                      Part("lookup_secondary_supers", TypeCheck)};
    const auto* found = std::ranges::find_if(parts, [name](const Part& part) { return name.contains(part.first); });
    return found == parts.end() ? std::nullopt : std::optional(found->second);
}

void IdiomLabels::add(Idiom idiom, Basis basis)
{
    m_all.set(std::to_underlying(idiom));
    if (basis == Basis::Evidence)
        m_evident.set(std::to_underlying(idiom));
}

std::vector<Idiom> IdiomLabels::all() const
{
    std::vector<Idiom> idioms;
    for (int index = 0; index < idiomCount; ++index) {
        if (m_all[index])
            idioms.push_back(static_cast<Idiom>(index));
    }
    return idioms;
}

} // namespace asmheat
