#include "core/findings/rule_context.h"
#include "core/support/text.h"

// Exceptions as control flow. The JVM walks the stack to fill in each one's trace, and again to find its handler:
//     33.6%  libjvm.so  java_lang_Throwable::fill_in_stack_trace
//      8.2%  libjvm.so  CodeHeap::find_blob
//      1.7%  c2         java.lang.NumberFormatException::<init>

namespace asmheat {

namespace {

bool isForTracing(const QString& function)
{
    return containsAny(function, {"fill_in_stack_trace"_L1, "BacktraceBuilder"_L1, "FillInStackTrace"_L1});
}

/// The collector and the profilers walk stacks too, so that counts only beside the throwing.
bool isForThrowingOrWalking(const QString& function)
{
    return isForThrowing(function) ||
           containsAny(function, {"::find_blob"_L1, "frame::"_L1, "Method::bc"_L1, "PcDesc"_L1, "ScopeDesc"_L1,
                                  "RegisterMap"_L1, "CompressedReadStream"_L1, "is_return_barrier"_L1});
}

} // namespace

bool isForThrowing(const QString& function)
{
    return isForTracing(function) ||
           containsAny(function, {"exception_handler"_L1, "handle_exception"_L1, "exc_handler"_L1, "rethrow"_L1,
                                  "ExceptionCache"_L1, "handler_for_exception"_L1});
}

Findings Exceptions::findIn(const RuleContext& context)
{
    constexpr double leastOfOwnFunctions = 2;
    const Profile& profile = context.profile();
    if (profile.percentWhere(context.inJvm(isForThrowing)) < leastOfOwnFunctions)
        return {};
    const CallTree::Node* constructor = nullptr;
    for (const CallTree::Node& node : context.tree().nodes) {
        const bool constructs =
            node.method.name().endsWith("Exception::<init>"_L1) || node.method.name().endsWith("Error::<init>"_L1);
        if (constructs && node.total > (constructor ? constructor->total : 0))
            constructor = &node;
    }
    std::vector<InstructionRef> instructions = constructor ? constructor->callSites : std::vector<InstructionRef>();
    if (constructor && instructions.empty() && constructor->hottest)
        instructions.push_back(*constructor->hottest);
    const Exceptions found{constructor ? constructor->method.holder() : QString(),
                           profile.percentWhere(context.inJvm(isForTracing))};
    return {madeCertain(context.findingAt(found, instructions, context.inJvm(isForThrowingOrWalking)))};
}

} // namespace asmheat
