#include "core/read/jfr/code_by_time.h"

#include "core/support/scan.h"

#include <algorithm>
#include <ranges>

namespace asmheat {
namespace {

struct InstalledCode
{
    Address from = 0;
    Address to = 0;
    int compileId = 0;
    /// On the clock of the samples.
    double time = 0;
};

/// `<nmethod compile_id='1' size='784' address='0x00007f3f31400010' stamp='0.145'/>`, by address.
std::vector<InstalledCode> installedCodeIn(std::string_view log, std::chrono::nanoseconds start)
{
    // The JVM logs code a little after it has begun to run.
    constexpr double delay = 0.05;
    const auto milliseconds = leadingInteger<std::int64_t>(after(log.substr(0, 1024), "time_ms='"));
    const double offset =
        static_cast<double>(milliseconds.value_or(0)) / 1e3 - std::chrono::duration<double>(start).count();
    std::vector<InstalledCode> all;
    for (log = after(log, "\n<nmethod "); !log.empty(); log = after(log, "\n<nmethod ")) {
        const std::string_view tag = before(log, "\n");
        std::string_view address = after(tag, " address='");
        std::string_view stamp = after(tag, " stamp='");
        const auto from = takeHex(address);
        const auto id = leadingInteger(after(tag, "compile_id='"));
        if (const auto time = takeDecimal(stamp); from && id && time)
            all.push_back(
                {*from, *from + leadingInteger(after(tag, " size='")).value_or(0), *id, offset + time->value - delay});
    }
    std::ranges::sort(all, {}, &InstalledCode::from);
    return all;
}

} // namespace

Samples withCompileIds(Samples samples, std::string_view hotSpotLog)
{
    const std::vector<InstalledCode> installed = installedCodeIn(hotSpotLog, samples.start);
    Address longest = 0;
    for (const InstalledCode& code : installed)
        longest = std::max(longest, code.to - code.from);

    for (const std::vector<Samples::Sample> all = std::exchange(samples.all, {}); const Samples::Sample& sample : all) {
        const Address address = sample.address.value_or(0);
        std::map<double, int> idsByTime;
        for (auto code =
                 std::ranges::lower_bound(installed, address - std::min(address, longest), {}, &InstalledCode::from);
             code != installed.end() && code->from <= address; ++code) {
            if (address < code->to)
                idsByTime[code->time] = code->compileId;
        }
        std::map<int, int> counts;
        for (const int moment : idsByTime.empty() ? std::views::iota(0, 0) : sample.moments.indices()) {
            const auto later = idsByTime.upper_bound(samples.times[moment]);
            ++counts[(later == idsByTime.begin() ? later : std::prev(later))->second];
        }
        if (counts.empty())
            samples.all.push_back(sample);
        for (const auto [id, count] : counts) {
            Samples::Sample& part = samples.all.emplace_back(sample);
            part.compileId = id;
            part.weight *= 1.0 * count / sample.moments.size();
            part.count = part.count * count / sample.moments.size();
        }
    }
    return samples;
}

} // namespace asmheat
