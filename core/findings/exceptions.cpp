#include "core/findings/survey.h"
#include "core/support/text.h"

// Exceptions as control flow. The JVM walks the stack to fill in each one's trace, and again to find its handler:
//     33.6%  libjvm.so  java_lang_Throwable::fill_in_stack_trace
//      8.2%  libjvm.so  CodeHeap::find_blob
//      1.7%  c2         java.lang.NumberFormatException::<init>

namespace asmheat {

std::span<const QLatin1StringView> throwingFunctions()
{
    static constexpr std::array parts{
        "fill_in_stack_trace"_L1,  "BacktraceBuilder"_L1, "FillInStackTrace"_L1, "exception_handler"_L1,
        "handle_exception"_L1,     "exc_handler"_L1,      "rethrow"_L1,          "ExceptionCache"_L1,
        "handler_for_exception"_L1};
    return parts;
}

Findings Exceptions::findIn(const Survey& survey)
{
    constexpr double leastOfOwnFunctions = 2;
    static constexpr std::array tracing{"fill_in_stack_trace"_L1, "BacktraceBuilder"_L1, "FillInStackTrace"_L1};
    // The collector and the profilers walk stacks too, so these count only beside those above.
    static constexpr std::array walking{
        "::find_blob"_L1, "frame::"_L1,     "Method::bc"_L1,           "PcDesc"_L1,
        "ScopeDesc"_L1,   "RegisterMap"_L1, "CompressedReadStream"_L1, "is_return_barrier"_L1};
    const double own = survey.percentInJvm(throwingFunctions());
    if (own < leastOfOwnFunctions)
        return {};
    const CallTree::Node* constructor = nullptr;
    for (const CallTree::Node& node : survey.tree().nodes) {
        const bool constructs = node.name.endsWith("Exception::<init>"_L1) || node.name.endsWith("Error::<init>"_L1);
        if (constructs && (!constructor || node.total > constructor->total))
            constructor = &node;
    }
    std::vector<Spot> spots = constructor ? constructor->callSites : std::vector<Spot>();
    if (constructor && spots.empty() && constructor->spot)
        spots.push_back(*constructor->spot);
    const bool isNamed = constructor != nullptr && constructor->total > 0;
    Finding finding = survey.findingAt(
        Exceptions{isNamed ? constructor->name.section(u"::"_s, 0, 0) : QString(), survey.percentInJvm(tracing)},
        isNamed ? spots : std::vector<Spot>());
    finding.percent = own + survey.percentInJvm(walking);
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
