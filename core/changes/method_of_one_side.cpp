#include "core/changes/reason_context.h"
#include "core/support/text.h"

#include <QRegularExpression>

// A method of the user's, or a call of a library, that only one side has:
//     16.0%  Integer.parseInt       |

namespace asmheat {
namespace {

/// The share of the samples that may hide a method: code that is not printed, not named or without comments.
double shareOfUnknownCode(const CallTree& tree)
{
    double heat = 0;
    for (const CallTree::Node& node : tree.nodes) {
        using enum CodeKind;
        const bool lacksFrames = node.kind == Method && !tree.isMeasured &&
                                 (!node.hottest || node.hottest->profiled->inlining.stacks.empty());
        if (lacksFrames || node.kind == Unprinted || node.kind == OtherCompiled || node.kind == Interpreter ||
            node.kind == Unlisted || node.kind == CutStack)
            heat += node.self;
    }
    return heat / tree.whole;
}

/// An anonymous class gets another number when one above it is added or deleted.
QString withoutClassNumbers(QString key)
{
    static const QRegularExpression number(uR"((?<=\$)\d+(?=.*::))"_s);
    return key.remove(number);
}

std::set<QString> sampledMethodsOf(const CallTree& tree)
{
    std::set<QString> keys;
    for (const CallTree::Node& node : tree.nodes) {
        if (node.total > 0)
            keys.insert(withoutClassNumbers(keyOfMethod(node.method)));
    }
    return keys;
}

/// An inlined method may leave no comment in the code, but it leaves its call in the compile record.
bool isKnownNotToRun(const QString& key, const CallTree& tree)
{
    // Colder code may be that of the warm-up, or of JMH.
    constexpr double leastShare = 0.01;
    const auto namesIt = [&key](const auto& site) {
        return std::ranges::any_of(site.second.calls,
                                   [&key](const CallDecision& call) { return keyOfMethod(call.callee) == key; });
    };
    const auto lacksIt = [&](const ProfiledCode* profiled) {
        const Compilation& compilation = profiled->code.compilation;
        if (compilation.wholeHeat() < leastShare * tree.whole)
            return true;
        return profiled->record ? std::ranges::none_of(profiled->record->sites, namesIt)
                                : !compilation.origin.compileId && !compilation.origin.version;
    };
    return !tree.nodesOfCode.empty() && std::ranges::all_of(tree.nodesOfCode | std::views::keys, lacksIt);
}

} // namespace

Reasons MethodOfOneSide::findIn(const ReasonContext& context)
{
    const Changes& changes = context.changes();
    const TimeChanges& times = changes.times;
    Reasons reasons;
    for (const LeftOrRight which : leftAndRight) {
        if (changes.slower ? changes.slower != which : !changes.isEdited())
            continue;
        const CallTree& other = context.profile(opposite(which)).tree;
        const std::set<QString> sampled = sampledMethodsOf(other);
        for (const TimeChange& part : times.parts) {
            const QString key = keyOfMethod(part.method);
            if (key.isEmpty() || part.node[opposite(which)] || sampled.contains(withoutClassNumbers(key)) ||
                shareOfUnknownCode(other) * times.whole[opposite(which)] > part.amount[which] / 2)
                continue;
            Reason& reason =
                reasons.emplace_back(MethodOfOneSide{part.method, other.isMeasured || isKnownNotToRun(key, other)});
            reason.samples[which] = context.samplesOf(which, part);
        }
    }
    return reasons;
}

} // namespace asmheat
