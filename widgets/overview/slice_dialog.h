#pragma once

#include "core/model/log.h"

#include <QDialog>

namespace asmheat {

/// Asks for the part of a recording to show, as dragging over its timeline does.
class SliceDialog : public QDialog
{
    Q_OBJECT

public:
    SliceDialog(const Slice& shown, const Samples& samples, QWidget* parent);

Q_SIGNALS:
    void chosen(const asmheat::Slice& slice);
};

} // namespace asmheat
