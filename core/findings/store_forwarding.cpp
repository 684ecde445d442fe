#include "core/code/flow/memory_access.h"
#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"

// A load of bytes that narrower stores have just written. The processor hands a value on only from one store that holds
// all of it, so the load waits until the stores have reached the cache:
//            mov  %r10d,0x10(%rcx)
//            mov  %ebx,0x14(%rcx)
//            mov  0x10(%rcx),%r11
//     84.2%  mov  %r11,0x10(%rdx,%rbx,8)

namespace asmheat {
namespace {

std::optional<StoreForwarding> stallAt(const InstructionWindow& window, int load)
{
    constexpr int reach = 24;
    int first = load;
    window.findAbove(load, reach, [&](int at) {
        first = window.operation(at).control == Control::Call ? first : at;
        return first != at;
    });
    KnownValues values;
    std::vector<MemoryAccess> stores;
    for (const int index : IndexRange{first, load}.indices()) {
        const Semantics& semantics = window.semantics(index);
        if (const auto access = semantics.stores ? memoryAccessOf(semantics, values) : std::nullopt)
            stores.push_back(*access);
        values.apply(
            semantics,
            window.code().isa->sideEffectsOf(window.operation(index), semantics).value_or(std::vector<Register>()));
    }
    const auto loaded = memoryAccessOf(window.semantics(load), values);
    const auto last = std::ranges::find_last_if(
        stores, [&loaded](const MemoryAccess& store) { return loaded && store.overlaps(*loaded); });
    if (!loaded || last.empty() || last.front().bytes >= loaded->bytes)
        return std::nullopt;
    return StoreForwarding{loaded->bytes, last.front().bytes};
}

} // namespace

Findings StoreForwarding::findIn(const RuleContext& context)
{
    constexpr double leastPercent = 1;
    constexpr double certainPercent = 30;
    std::map<InstructionRef, StoreForwarding> stalls;
    for (const ProfiledCode* profiled : context.code()) {
        const InstructionWindow window(profiled->code);
        for (const int index : indicesOf(profiled->code.operations)) {
            const bool isHot = context.percent(profiled->blames.heatOn(index)) >= leastPercent && window.loads(index);
            if (const auto stall = isHot ? stallAt(window, index) : std::nullopt)
                stalls[{profiled, index}] = *stall;
        }
    }
    if (stalls.empty())
        return {};
    Finding finding = context.findingAt({}, stalls | std::views::keys | std::ranges::to<std::vector>());
    finding.evidence = stalls[finding.instructions.front()];
    return {madeCertain(finding, certainPercent)};
}

} // namespace asmheat
