#pragma once

#include "core/model/memo.h"

#include <QCache>

#include <atomic>

namespace asmheat {

struct Fork;

/// What a log holds of its forks beyond their text: their saved files, code and samples. That lasts while something
/// uses the fork, and a little longer for those that were used last.
class OpenForks
{
public:
    struct Open
    {
        Memo memo;
        std::atomic<bool> isKept;
    };

    std::shared_ptr<Open> open(const Fork* fork);
    /// Lets it outlast its users, until the forks that are kept after it need the room.
    void keep(const Fork* fork, const std::shared_ptr<Open>& open, qsizetype bytes);

private:
    static constexpr qsizetype mostKeptBytes = qsizetype{256} << 20;

    std::mutex m_mutex;
    std::map<const Fork*, std::weak_ptr<Open>> m_open;
    QCache<const Fork*, std::shared_ptr<Open>> m_kept{mostKeptBytes};
};

} // namespace asmheat
