#include "core/support/parallel.h"

#include <QThreadPool>
#include <QtConcurrentMap>

#include <mutex>
#include <ranges>

namespace asmheat {

void inParallel(int count, const std::function<void(int)>& work, const Progress& progress)
{
    std::mutex reporting;
    bool goesOn = true;
    const auto step = [&](int index) {
        std::unique_lock lock(reporting);
        goesOn = goesOn && progress(1.0 * index / count);
        if (!goesOn)
            return;
        lock.unlock();
        work(index);
    };
    auto indices = std::views::iota(0, std::max(0, count)) | std::ranges::to<std::vector>();
    QThreadPool pool; // The threads of the global one may all be waiting for this.
    if (count > 1)
        QtConcurrent::blockingMap(&pool, indices, step);
    else
        std::ranges::for_each(indices, step);
}

} // namespace asmheat
