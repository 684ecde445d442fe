
#include <QApplication>
#include <QLabel>
#include <QTextStream>

namespace asmheat::bench {

namespace {

class Label : public QLabel
{
protected:
    void paintEvent(QPaintEvent* event) override
    {
        QLabel::paintEvent(event);
        QMetaObject::invokeMethod(this, &Label::finish, Qt::QueuedConnection);
    }

private:
    void finish() const
    {
        QTextStream(stdout) << 0 << Qt::endl;
        std::_Exit(0);
    }
};

} // namespace

} // namespace asmheat::bench

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    asmheat::bench::Label label;
    label.setText(QStringLiteral("A window"));
    label.resize(1400, 860);
    label.show();
    return QApplication::exec();
}
