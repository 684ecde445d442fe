#include "app/commands/program.h"

int main(int argc, char** argv)
{
    return asmheat::runProgram(argc, argv);
}
