package dev.sheaf.bench.shapes;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Classes with {@code writeObject}. Kryo ignores the hooks, so no field is transient. */
final class Hooked {
  private Hooked() {}

  /** Writes its fields in the default way, and a version after them. */
  static final class Versioned implements Serializable {
    final long id;
    final String name;
    final double score;
    final int visits;
    final List<String> tags = new ArrayList<>();

    Versioned(int index, SplittableRandom random) {
      id = index;
      name = Synthetic.words(random, 2, ' ');
      score = random.nextInt(50_000) / 100.0;
      visits = Synthetic.skewed(random, 1000);
      for (int i = random.nextInt(3); i > 0; i--) {
        tags.add(Synthetic.words(random, 1, ' '));
      }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(2);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      if (in.readInt() != 2) {
        throw new IOException("Unknown version");
      }
    }
  }

  /** Writes each field by hand. */
  static final class Manual implements Serializable {
    long time;
    int sensor;
    double reading;
    String unit;
    String site;

    Manual(int index, SplittableRandom random) {
      time = 1_700_000_000_000L + index * 20L + random.nextInt(20);
      sensor = random.nextInt(5000);
      reading = random.nextInt(50_000) / 100.0;
      unit = Synthetic.pick(random, List.of("kPa", "degC", "rpm"));
      site = Synthetic.words(random, 1, ' ');
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeLong(time);
      out.writeInt(sensor);
      out.writeDouble(reading);
      out.writeUTF(unit);
      out.writeObject(site);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      time = in.readLong();
      sensor = in.readInt();
      reading = in.readDouble();
      unit = in.readUTF();
      site = (String) in.readObject();
    }
  }
}
