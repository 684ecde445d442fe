package advice;

import java.util.concurrent.TimeUnit;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.openjdk.jmh.annotations.*;

/** The pair of {@link Advice} that needs the Vector API. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(jvmArgsAppend = "--add-modules=jdk.incubator.vector")
public class Vectors {
    static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    /** No processor has vectors of one lane. */
    static final VectorSpecies<Double> NARROW = DoubleVector.SPECIES_64;
    final double[] values = new java.util.Random(1).doubles(2048).toArray(), squares = new double[2048];

    @Benchmark
    public void vectorFallback() {
        for (int i = 0; i < values.length; i += NARROW.length()) {
            DoubleVector vector = DoubleVector.fromArray(NARROW, values, i);
            vector.mul(vector).intoArray(squares, i);
        }
    }

    @Benchmark
    public void vectorFallbackFixed() {
        for (int i = 0; i < values.length; i += SPECIES.length()) {
            DoubleVector vector = DoubleVector.fromArray(SPECIES, values, i);
            vector.mul(vector).intoArray(squares, i);
        }
    }
}
