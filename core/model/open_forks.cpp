#include "core/model/open_forks.h"

namespace asmheat {

std::shared_ptr<OpenForks::Open> OpenForks::open(const Fork* fork)
{
    const std::scoped_lock lock(m_mutex);
    if (const std::shared_ptr<Open>* kept = m_kept.object(fork))
        return *kept;
    std::shared_ptr<Open> open = m_open[fork].lock();
    if (!open)
        m_open[fork] = open = std::make_shared<Open>();
    open->isKept = false;
    return open;
}

void OpenForks::keep(const Fork* fork, const std::shared_ptr<Open>& open, qsizetype bytes)
{
    const std::scoped_lock lock(m_mutex);
    m_kept.insert(fork, new std::shared_ptr(open), std::min(bytes, mostKeptBytes / 2));
}

} // namespace asmheat
