import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Parses and adds up a list of stock. The argument is the work of checksum(), in percent. */
public class Stock {
    static final Pattern LINE = Pattern.compile("([a-z]+-\\d+),(\\d+)");

    static List<String> makeLines() {
        var lines = new ArrayList<String>();
        for (long i = 0; i < 20000; i++) lines.add("part-" + i * 48271 % 9973 + "," + i % 90);
        return lines;
    }

    static int addUp(List<String> lines) {
        var stock = new TreeMap<String, Integer>();
        for (String line : lines) {
            var match = LINE.matcher(line);
            if (match.matches())
                stock.merge(match.group(1), Integer.parseInt(match.group(2)), Integer::sum);
        }
        return stock.size();
    }

    static int checksum(byte[] data, int effort) {
        int sum = 0;
        for (int i = 0; i < data.length / 100 * effort; i++)
            sum = (sum * 33 + data[i % data.length]) % 65521;
        return sum;
    }

    public static void main(String[] arguments) {
        int effort = Integer.parseInt(arguments[0]);
        long result = 0;
        for (int round = 0; round < 1000; round++) {
            var lines = makeLines();
            result += addUp(lines) + checksum(String.join("\n", lines).getBytes(), effort);
        }
        System.out.println(result);
    }
}
