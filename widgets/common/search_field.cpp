#include "widgets/common/search_field.h"

namespace asmheat {

SearchField::SearchField(const QString& name, QWidget* parent)
    : QLineEdit(parent)
{
    setAccessibleName(name);
    setPlaceholderText(name);
    setAcceptDrops(false); // A file dropped here is meant for the window.
    setTextMargins(4, 0, 0, 0);
    // The button's icon loads the whole icon theme, which the start need not wait for.
    connect(this, &QLineEdit::textChanged, this, [this] { setClearButtonEnabled(true); }, Qt::SingleShotConnection);
}

void SearchField::start()
{
    setFocus(Qt::ShortcutFocusReason);
    selectAll();
}

} // namespace asmheat
