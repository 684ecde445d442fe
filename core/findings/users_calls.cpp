#include "core/findings/users_calls.h"

#include <set>

namespace asmheat {
namespace {

using namespace Qt::StringLiterals;

/// Those that do nothing but clone an array.
std::set<Method> valuesOfEnums(const Attribution& attribution)
{
    std::set<Method> methods;
    const auto note = [&methods](const Method& caller) {
        if (caller.name().endsWith("::values"_L1))
            methods.insert(caller);
    };
    for (const int stack : std::views::iota(0, attribution.stacks.size())) {
        if (const StackId outer = attribution.stacks.outer(stack);
            outer && attribution.stacks.innermost(stack).method.name().endsWith("::clone"_L1))
            note(attribution.stacks.innermost(*outer).method);
    }
    for (const ProfiledCode* profiled : attribution.code | std::views::keys) {
        for (const PrintedStack& stack : profiled->inlining.stacks) {
            if (stack.bytecode == "invokevirtual clone")
                note(stack.frames.front().method);
        }
    }
    return methods;
}

} // namespace

std::vector<UsersCall> usersCallsIn(const Attribution& attribution)
{
    const StackTable<StackEntry>& stacks = attribution.stacks;
    const std::set<Method> generated = valuesOfEnums(attribution);
    std::vector<UsersCall> calls(stacks.size());
    for (const int stack : indicesOf(calls)) {
        const StackEntry& entry = stacks.innermost(stack);
        UsersCall& call = calls[stack] = stacks.outer(stack) ? calls[stacks.outer(stack).value_or(0)] : UsersCall();
        if (entry.isUsers && !generated.contains(entry.method))
            call = {{entry.method, entry.line}};
        else if (call.callee.isEmpty() && entry.method.isJava() && !entry.method.isHidden())
            call.callee = entry.method;
    }

    std::map<int, std::set<std::pair<JavaLine, Method>>> callersOfStubs;
    for (const LinkedCall& call : attribution.calls) {
        if (!stacks.outer(call.callee) && stacks.innermost(call.callee).kind == CodeKind::Stub)
            callersOfStubs[call.callee].emplace(calls[call.caller].line, calls[call.caller].callee);
    }
    for (const auto& [stub, callers] : callersOfStubs) {
        if (callers.size() == 1)
            calls[stub] = {callers.begin()->first, callers.begin()->second};
    }
    return calls;
}

} // namespace asmheat
