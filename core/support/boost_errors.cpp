// Without exceptions, Boost leaves it to the program what a broken precondition does.

#include <boost/throw_exception.hpp>

#include <QtLogging>

#ifdef BOOST_NO_EXCEPTIONS

void boost::throw_exception(const std::exception& e)
{
    qFatal("%s", e.what());
}

void boost::throw_exception(const std::exception& e, const source_location& /*loc*/)
{
    throw_exception(e);
}

#endif
