package words;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class WordsTest {
    static int countWords(String line) {
        return line.trim().split("\\s+").length;
    }

    @Test
    public void countsWords() {
        for (int i = 0; i < 3_000_000; i++) assertEquals(4, countWords("one  two three " + i));
    }
}
