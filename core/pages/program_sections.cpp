#include "core/pages/overview_sections.h"
#include "core/profile/heat_scale.h"
#include "core/profile/threads.h"
#include "core/support/text.h"
#include "core/wording/program_text.h"

namespace asmheat {
namespace {

Timeline::Lane laneOf(Cell label, std::span<const Samples::Thread> threads, double seconds)
{
    Timeline::Lane lane{std::move(label), std::vector<float>(Samples::timelineSteps)};
    double cores = 0;
    for (const Samples::Thread& thread : threads) {
        std::ranges::transform(thread.activity, lane.activity, lane.activity.begin(), std::plus());
        cores += thread.cores;
        lane.isOfJvm = thread.role == Samples::Role::Jvm;
    }
    lane.amount = cores > 0 ? fixed(cores * seconds, 2) + u" s"_s : QString();
    return lane;
}

Timeline timelineOf(const ForkRef& fork, const Slice& slice, double secondsOfSlice)
{
    constexpr int mostLanes = 6;
    constexpr double leastShare = 0.01;
    const Samples& samples = *fork.report().samples;
    std::map<ThreadGroup::Kind, std::vector<Samples::Thread>> byKind;
    double whole = 0;
    for (const Samples::Thread& thread : samples.threads) {
        if (!thread.activity.empty())
            byKind[kindOfThread(thread)].push_back(thread);
        whole += thread.role == Samples::Role::Jvm ? 0 : sumOf(thread.activity);
    }
    std::vector<Samples::Thread>& java = byKind[ThreadGroup::Kind::Java];
    std::ranges::stable_sort(java, std::greater(),
                             [](const Samples::Thread& thread) { return sumOf(thread.activity); });

    Timeline timeline{.seconds = samples.seconds, .place = Place::of(fork), .slice = slice};
    std::span<const Samples::Thread> rest = java;
    for (; !rest.empty() && countOf(timeline.lanes) < mostLanes && sumOf(rest.front().activity) >= leastShare * whole;
         rest = rest.subspan(1)) {
        Slice ofThread = slice;
        ofThread.thread = rest.front().name;
        timeline.lanes.push_back(
            laneOf({.text = printable(ofThread.thread), .link = Link{.place = Place::of(fork), .slice = ofThread}},
                   rest.first(1), secondsOfSlice));
    }
    const auto addGroup = [&](const QString& label, std::span<const Samples::Thread> threads, double least) {
        if (Timeline::Lane lane = laneOf({.text = label, .isMuted = true}, threads, secondsOfSlice);
            sumOf(lane.activity) > least)
            timeline.lanes.push_back(std::move(lane));
    };
    addGroup(counted(countOf(rest), u"other thread"), rest, leastShare * whole);
    addGroup(u"JIT"_s, byKind[ThreadGroup::Kind::Compiler], 0);
    addGroup(u"Collector"_s, byKind[ThreadGroup::Kind::Collector], 0);
    return timeline;
}

} // namespace

std::vector<Section> programSections(const ForkRef& fork)
{
    const Log& log = *fork.log;
    const Slice slice = log.slice.value_or(Slice());
    std::vector<Section> sections;
    if (const auto& samples = fork.report().samples) {
        const double seconds = std::min(slice.to.value_or(samples->seconds), samples->seconds) - slice.from.value_or(0);
        Section timeline{.content = timelineOf(fork, slice, seconds)};
        if (const auto time = HeatScale(fork).nanosecondsPerOperation(); time && fork.benchmark().program)
            sections = {
                {.content = Figure{fixed(*time / 1e9, 2) + u" s"_s,
                                   dotted({u"processor time, within %1 s"_s.arg(fixed(seconds, 2)),
                                           log.ending ? u"the command "_s + endingText(*log.ending) : QString()})}},
                timeline};
        else
            sections = {{u"Timeline"_s, SectionGroup{{timeline}, slice.limitsSamples()}}};
    }
    if (slice.limitsSamples()) {
        const Link toWhole{.place = Place::of(fork), .slice = Slice{.hasBuildTools = slice.hasBuildTools}};
        sections.push_back({.content = Paragraph{.text = u"Every view is limited to %1."_s.arg(
                                                     sliceText(slice, fork.report().samples.get())),
                                                 .action = Cell{u"Show the whole recording"_s, toWhole}}});
    }
    if (log.ending && !fork.report().warnings.empty() && !fork.report().damage)
        sections.push_back({.content = Paragraph{fork.report().warnings.front().text, Paragraph::Tone::Callout}});
    return sections;
}

} // namespace asmheat
