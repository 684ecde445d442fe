#include "core/code/idioms/idiom.h"

#include <algorithm>

namespace asmheat {

std::optional<Idiom> idiomOfStub(std::string_view name)
{
    using enum Idiom;
    static const std::vector<std::pair<Idiom, std::vector<std::string_view>>> partsOfNames{
        {SafepointPoll, {"SafepointBlob", "polling_page_"}},
        {InlineCache, {"ic_miss"}},
        {Prologue, {"method_entry_barrier"}},
        {Allocation,
         {"new_instance", "new_array", "new_type_array", "new_object_array", "new_multi_array", "multianewarray"}},
        {Lock, {"complete_monitor_", "monitorenter", "monitorexit"}},
        {GcBarrier,
         {"write_ref_field_p", "g1_wb_", "_barrier_slow", "load_barrier_on_", "store_barrier_on_",
          "load_reference_barrier"}},
        {RangeCheck, {"throw_range_check"}},
        {NullCheck, {"throw_null_pointer"}},
        {TypeCheck, {"throw_class_cast", "throw_array_store", "subtype_check", "lookup_secondary_supers"}}};
    for (const auto& [idiom, parts] : partsOfNames) {
        if (std::ranges::any_of(parts, [name](std::string_view part) { return name.contains(part); }))
            return idiom;
    }
    return std::nullopt;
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
