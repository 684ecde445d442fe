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

} // namespace asmheat
