#include "core/support/parallel.h"

#include "core/support/count.h"

#include <QThread>

#include <atomic>
#include <thread>
#include <vector>

namespace asmheat {

void inParallel(int count, const std::function<void(int)>& work, const Progress& progress)
{
    std::atomic<int> next = 0;
    const auto takeWork = [&](const Progress& goesOn) {
        for (int index = next++; index < count; index = next++) {
            work(index);
            if (!goesOn(1.0 * (index + 1) / count))
                next = count;
        }
    };
    // Not the global pool, whose threads may all be waiting for this.
    std::vector<std::jthread> helpers;
    while (countOf(helpers) + 1 < std::min(count, QThread::idealThreadCount()))
        helpers.emplace_back(takeWork, Progress(ignoreProgress));
    takeWork(progress);
}

void inParallelOverLines(std::string_view text, const std::function<void(std::string_view)>& work)
{
    constexpr std::size_t partSize = 1 << 18;
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        parts.push_back(text.substr(0, std::min(text.find('\n', partSize), text.size() - 1) + 1));
        text.remove_prefix(parts.back().size());
    }
    inParallel(countOf(parts), [&](int index) { work(parts[index]); });
}

} // namespace asmheat
