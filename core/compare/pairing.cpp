#include "core/compare/pairing.h"

#include "core/read/jmh/comments.h"
#include "core/support/text.h"

#include <QSet>

#include <map>
#include <set>
#include <utility>

namespace asmheat {

namespace {

/// Every benchmark has a measuring loop of its own name, and each is the other's counterpart.
QString methodKey(const FingerprintedCode& fingerprinted)
{
    const QString method = fingerprinted.code->compilation.origin.method.keyAcrossRuns();
    return method.endsWith("_jmhStub"_L1) || method.endsWith("_jmhLoop"_L1) ? u"JMH loop"_s : method;
}

QSet<QString> inlinedMethods(const FingerprintedCode& fingerprinted)
{
    std::set<std::string_view> names;
    const Compilation& compilation = fingerprinted.code->compilation;
    for (const int index : compilation.all().indices()) {
        if (!fingerprinted.isHot(index) || fingerprinted.code->operations[index].control == Control::Call)
            continue;
        const std::vector<PrintedFrame> frames = parseComments(compilation.instructions[index]).frames;
        for (const PrintedFrame& frame : frames | std::views::reverse | std::views::drop(1))
            names.insert(frame.method);
    }
    QSet<QString> methods;
    for (const std::string_view name : names)
        methods.insert(methodOfFrame(name).keyAcrossRuns());
    return methods;
}

/// The share of the smaller compilation's instructions that the other has too.
double sharedContent(const FingerprintedCode& one, const FingerprintedCode& other)
{
    const auto keysOf = [](const FingerprintedCode& fingerprinted) {
        auto keys = mapped(fingerprinted.fingerprints, &Fingerprint::loose);
        std::ranges::sort(keys);
        return keys;
    };
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(keysOf(one), keysOf(other), std::back_inserter(shared));
    return static_cast<double>(shared.size()) / std::min(countOf(one.fingerprints), countOf(other.fingerprints));
}

struct Pairer
{
    struct Member
    {
        LeftOrRight side;
        const FingerprintedCode* compilation;
        QString name;
        std::optional<int> group;
        /// The other side inlines it, so it is listed before its caller, to face the inlined body.
        bool isCallee = false;
    };

    std::vector<Member> all;
    int groups = 0;

    void pairByName()
    {
        std::map<QString, std::vector<Member*>> byName;
        for (Member& member : all)
            byName[member.name].push_back(&member);
        for (const auto& [name, members] : byName) {
            if (members.front()->side == members.back()->side)
                continue;
            for (Member* member : members)
                member->group = groups;
            ++groups;
        }
    }

    void pairByInlining()
    {
        if (std::ranges::all_of(all, [](const Member& member) { return member.group.has_value(); }))
            return;
        for (Member& caller : all) {
            const QSet<QString> inlined = inlinedMethods(*caller.compilation);
            for (Member& callee : all) {
                if (callee.group || callee.side == caller.side || !inlined.contains(callee.name))
                    continue;
                callee.group = caller.group = caller.group ? caller.group : groups++;
                callee.isCallee = true;
            }
        }
    }

    void pairByContent(bool isForced)
    {
        constexpr int mostCandidates = 16;
        const auto unpairedOn = [this](LeftOrRight side) {
            std::vector<Member*> members;
            for (Member& member : all) {
                if (member.side == side && !member.group && countOf(members) < mostCandidates)
                    members.push_back(&member);
            }
            return members;
        };
        for (Member* one : unpairedOn(LeftOrRight::Left)) {
            const auto others = unpairedOn(LeftOrRight::Right);
            const auto shared = [one](const Member* other) {
                return sharedContent(*one->compilation, *other->compilation);
            };
            const auto best = std::ranges::max_element(others, {}, shared);
            if (best != others.end() && (isForced || shared(*best) >= 0.6))
                one->group = (*best)->group = groups++;
        }
    }

    void sortByGroup()
    {
        for (Member& member : all)
            member.group = member.group ? member.group : groups++;
        std::vector<double> heat(groups);
        for (const Member& member : all)
            heat[*member.group] += member.compilation->wholePercent();
        std::ranges::stable_sort(all, {}, [&heat](const Member& member) {
            return std::tuple(-heat[*member.group], *member.group, !member.isCallee);
        });
    }
};

QString benchmarkKey(const Benchmark& benchmark, bool isExact)
{
    // A renamed package or class still leaves the method's name.
    const QString& name = benchmark.name.isEmpty() ? benchmark.resultName : benchmark.name;
    QStringList parts{isExact ? name : name.section(u'.', -1),
                      benchmark.setup.mode ? nameOf(*benchmark.setup.mode).toString() : QString()};
    for (const Parameter& parameter : benchmark.parameters)
        parts << parameter.name << parameter.value;
    return parts.join(u'\n');
}

} // namespace

std::vector<Group> pairCompilations(Side& left, Side& right)
{
    const Sides<Side*> sides{&left, &right};
    Pairer pairer;
    for (const LeftOrRight which : leftAndRight) {
        for (const FingerprintedCode* compilation : std::exchange(sides[which]->compilations, {}))
            pairer.all.push_back({which, compilation, methodKey(*compilation)});
    }
    pairer.pairByName();
    pairer.pairByInlining();
    // Different benchmarks, or regions that the user chose, face each other however little they share.
    pairer.pairByContent(pairer.groups == 0 || left.fork.benchmark().name != right.fork.benchmark().name);
    pairer.sortByGroup();

    const auto areOneGroup = [](const auto& one, const auto& other) { return one.group == other.group; };
    std::vector<Group> groups;
    for (const auto members : pairer.all | std::views::chunk_by(areOneGroup)) {
        const Sides first{countOf(left.compilations), countOf(right.compilations)};
        for (const Pairer::Member& member : members)
            sides[member.side]->compilations.push_back(member.compilation);
        groups.push_back({{first.left, countOf(left.compilations)}, {first.right, countOf(right.compilations)}});
    }
    return groups;
}

std::vector<Method> calledButInlinedIn(const Side& called, const Side& inlined)
{
    QSet<QString> methods;
    for (const auto& compilation : inlined.compilations)
        methods += inlinedMethods(*compilation);
    for (const auto& compilation : inlined.compilations)
        methods.remove(methodKey(*compilation));
    std::vector<Method> names;
    for (const auto& compilation : called.compilations) {
        if (methods.remove(methodKey(*compilation)))
            names.push_back(compilation->code->compilation.origin.method);
    }
    return names;
}

std::vector<BenchmarkPair> pairBenchmarks(const Log& left, const Log& right)
{
    return pairBenchmarks(left, indicesOf(left.benchmarks) | std::ranges::to<std::vector>(), right,
                          indicesOf(right.benchmarks) | std::ranges::to<std::vector>());
}

std::vector<BenchmarkPair> pairBenchmarks(const Log& left, const std::vector<int>& ofLeft, const Log& right,
                                          const std::vector<int>& ofRight)
{
    if (ofLeft.size() == 1 && ofRight.size() == 1)
        return {{ofLeft.front(), ofRight.front()}};
    auto pairs = mapped(ofLeft, [](int index) { return BenchmarkPair{.left = index}; });
    std::set<int> unpaired(ofRight.begin(), ofRight.end());

    for (const bool isExact : {true, false}) {
        std::multimap<QString, int> candidates;
        for (const int index : unpaired)
            candidates.emplace(benchmarkKey(right.benchmarks[index], isExact), index);
        for (BenchmarkPair& pair : pairs) {
            const auto [found, end] = candidates.equal_range(benchmarkKey(left.benchmarks[*pair.left], isExact));
            if (pair.right || found == end)
                continue;
            pair.right = found->second;
            unpaired.erase(found->second);
            candidates.erase(found);
        }
    }
    for (const int index : unpaired)
        pairs.push_back({.right = index});
    return pairs;
}

bool areNamesakes(const Benchmark& one, const Benchmark& other)
{
    return !classAndMethodOf(one).isEmpty() && benchmarkKey(one, false) == benchmarkKey(other, false);
}

bool shareBenchmarks(const Log& one, const Log& other)
{
    return std::ranges::any_of(pairBenchmarks(one, other), [&](const BenchmarkPair& pair) {
        return pair.left && pair.right && areNamesakes(one.benchmarks[*pair.left], other.benchmarks[*pair.right]);
    });
}

bool holdsBeforeAndAfter(const Log& log)
{
    const auto hasCode = [](const Benchmark& benchmark) {
        return std::ranges::any_of(benchmark.forks, [](const Fork& fork) {
            return fork.report && std::ranges::contains(fork.report->regions, RegionBody::Instructions, &Region::body);
        });
    };
    if (log.benchmarks.size() != 2 || !log.benchmarks.front().run.isOneOfSeveral ||
        !std::ranges::all_of(log.benchmarks, hasCode))
        return false;
    const QString& one = log.benchmarks.front().name;
    const QString& other = log.benchmarks.back().name;
    return one.isEmpty() || other.isEmpty() || one == other;
}

} // namespace asmheat
