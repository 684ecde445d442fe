#include "core/read/recording/counts.h"

#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

QByteArray countersAsText(const std::vector<Samples::Counter>& counters)
{
    QByteArray text;
    for (const auto& [event, samplesAt] : counters) {
        text += event.toUtf8() + '\n';
        for (const auto& [address, samples] : samplesAt)
            text += hexText(address).toUtf8() + ' ' + QByteArray::number(samples) + '\n';
    }
    return text;
}

std::vector<Samples::Counter> countersInText(std::string_view text)
{
    constexpr std::size_t mostCounters = 62;
    std::vector<Samples::Counter> counters;
    while (!text.empty()) {
        std::string_view line = takeLine(text);
        const auto address = takeHex(line);
        if (address && !counters.empty())
            counters.back().samplesAt[*address] = std::max(0, leadingInteger(trimmed(line)).value_or(0));
        else if (counters.size() < mostCounters)
            counters.push_back({toText(line)});
        else
            break;
    }
    return counters;
}

} // namespace asmheat
