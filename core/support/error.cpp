#include "core/support/error.h"

#include "core/support/text.h"

namespace asmheat {

QString Error::text() const
{
    QString place = file;
    if (line)
        place += u':' + QString::number(*line);
    if (!place.isEmpty())
        place += u": ";
    return printable(place + cause + u' ' + remedy).trimmed();
}

std::unexpected<Error> failure(const QString& cause, const QString& remedy)
{
    return failureIn({}, cause, remedy);
}

std::unexpected<Error> failureIn(const QString& file, const QString& cause, const QString& remedy)
{
    return std::unexpected(Error{.file = file, .cause = cause, .remedy = remedy});
}

std::unexpected<Error> cancellation()
{
    return failure(u"Loading was cancelled."_s);
}

} // namespace asmheat
