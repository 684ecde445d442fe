package stacks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

/** Benchmarks that fail, or that make recording hard in another way. They run in the order of their names. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Mishaps {
    final double[] values = Depot.weights(10_000);
    int iterations;

    @Setup(Level.Iteration)
    public void count() {
        iterations++;
    }

    @Benchmark
    public double exitsWithThree() {
        if (iterations > 1)
            System.exit(3);
        return Depot.weigh(values);
    }

    @Benchmark
    public double exitsWithZero() {
        if (iterations > 1)
            System.exit(0);
        return Depot.weigh(values);
    }

    @Benchmark
    public double failsMidway() {
        if (iterations > 1)
            throw new IllegalStateException("out of crates");
        return Depot.weigh(values);
    }

    @Benchmark
    public void floods() {
        System.out.println("\0".repeat(10_000));
    }

    @State(Scope.Thread)
    public static class Wordy {
        @Param("a value that is far too long for the name of a folder, since each blank and each comma in it, "
                + "and there are many, many, many, many, many, many, many, many, many, many, many, many, many, many, "
                + "is written as three letters there")
        String words;
    }

    @Benchmark
    @Fork(jvmArgsPrepend = "-Dfirst=1", jvmArgs = "-XX:TieredStopAtLevel=1", jvmArgsAppend = "-Dlast=1")
    public double hasOwnFlags(Wordy wordy) {
        if (Integer.getInteger("first") + Integer.getInteger("last") != 2)
            throw new IllegalStateException("a flag was lost");
        return Depot.weigh(values);
    }
}
