#include "core/rows/row.h"

namespace asmheat {

QString textOf(const Spans& spans)
{
    QString text;
    for (const Span& span : spans)
        text += span.text;
    return text;
}

} // namespace asmheat
