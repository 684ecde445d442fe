#include "widgets/overview/slice_dialog.h"

#include "core/support/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

namespace asmheat {

SliceDialog::SliceDialog(const Slice& shown, const Samples& samples, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Part of the Recording"));
    setMinimumWidth(fontMetrics().horizontalAdvance(windowTitle()) * 5 / 2);
    auto* form = new QFormLayout(this);
    const auto addTime = [&](const QString& label, double value) {
        auto* time = new QDoubleSpinBox;
        time->setRange(0, samples.seconds);
        time->setSuffix(tr(" s"));
        time->setValue(value);
        form->addRow(label, time);
        return time;
    };
    const QDoubleSpinBox* from = addTime(tr("&From:"), shown.from.value_or(0));
    QDoubleSpinBox* to = addTime(tr("&To:"), shown.to.value_or(samples.seconds));
    to->setMinimum(from->value());
    connect(from, &QDoubleSpinBox::valueChanged, to, &QDoubleSpinBox::setMinimum);
    auto* threads = new QComboBox;
    threads->addItem(tr("All threads"), QString());
    for (const Samples::Thread& thread : samples.threads) {
        if (!thread.activity.empty() && threads->findData(thread.name) < 0)
            threads->addItem(printable(thread.name), thread.name);
    }
    if (threads->findData(shown.thread) < 0)
        threads->addItem(tr("Those that match “%1”").arg(printable(shown.thread)), shown.thread);
    threads->setCurrentIndex(threads->findData(shown.thread));
    form->addRow(tr("T&hread:"), threads);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
        Q_EMIT chosen({from->value() > 0 ? std::optional(from->value()) : std::nullopt,
                       to->value() < to->maximum() ? std::optional(to->value()) : std::nullopt,
                       threads->currentData().toString(), shown.hasBuildTools});
        accept();
    });
}

} // namespace asmheat
