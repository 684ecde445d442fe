#include "core/profile/line_heat.h"

namespace asmheat {

std::map<QString, SourceLines> linesOf(const Attribution& attribution,
                                       const std::function<bool(const StackEntry&)>& isWanted)
{
    const StackTable<StackEntry>& stacks = attribution.stacks;
    std::map<QString, SourceLines> files;
    QHash<Method, SourceLines*> fileOfMethod;
    // For each stack, its innermost wanted line and the stack around that, so that a walk passes over all else.
    std::vector<std::pair<SourceLine*, StackId>> wanted(stacks.size());
    const auto forEachLineOf = [&wanted](StackId stack, const auto& visit) {
        for (; stack && wanted[*stack].first; stack = wanted[*stack].second)
            visit(*wanted[*stack].first);
    };
    for (const int stack : indicesOf(wanted)) {
        const StackEntry& entry = stacks.innermost(stack);
        const StackId outer = stacks.outer(stack);
        if (outer)
            wanted[stack] = wanted[*outer];
        if (!entry.line || !isWanted(entry))
            continue;
        SourceLines*& file = fileOfMethod[entry.method];
        file = file ? file : &files[entry.method.sourceStem()];
        SourceLine& line = file->try_emplace(*entry.line, entry.method).first->second;
        bool isNew = true;
        forEachLineOf(outer, [&](const SourceLine& each) { isNew = isNew && &each != &line; });
        if (isNew) {
            line.stacks.push_back(stack);
            wanted[stack] = {&line, outer};
        }
    }
    for (const AttributedSample& sample : attribution.samples) {
        forEachLineOf(sample.stack, [&sample](SourceLine& line) {
            line.heat += sample.weight;
            line.vague += sample.isVague ? sample.weight : 0;
        });
    }
    for (const LinkedCall& call : attribution.isMeasured ? std::span<const LinkedCall>() : attribution.calls) {
        std::set<const SourceLine*> counted;
        forEachLineOf(stacks.outer(call.callee), [&counted](const SourceLine& line) { counted.insert(&line); });
        const Method& callee = stacks.innermost(call.callee).method;
        if (!stacks.find(call.caller, [&callee](const StackEntry& each) { return each.tier && each.method == callee; }))
            forEachLineOf(call.caller, [&counted](SourceLine& line) {
                line.hasSharedCallee = line.hasSharedCallee || !counted.contains(&line);
            });
    }
    return files;
}

SourceLines linesOf(const Attribution& attribution, const QString& stem)
{
    QHash<Method, bool> isInFile;
    return linesOf(attribution, [&](const StackEntry& entry) {
        const auto known = isInFile.constFind(entry.method);
        return known != isInFile.cend() ? *known : isInFile[entry.method] = entry.method.sourceStem() == stem;
    })[stem];
}

} // namespace asmheat
