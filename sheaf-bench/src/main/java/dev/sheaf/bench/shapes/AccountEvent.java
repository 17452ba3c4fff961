package dev.sheaf.bench.shapes;

import static dev.sheaf.bench.shapes.Synthetic.pick;
import static dev.sheaf.bench.shapes.Synthetic.skewed;
import static dev.sheaf.bench.shapes.Synthetic.words;

import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;

/** The parent of four kinds of event, which follow each other in random order. */
public abstract class AccountEvent implements Serializable {
  private static final List<Device> DEVICES = List.of(Device.values());
  private static final List<String> CURRENCIES = List.of("USD", "EUR", "GBP", "JPY");
  private static final List<String> REASONS = List.of("wrong size", "damaged", "late", "other");

  public final long time;
  public final int account;

  private AccountEvent(int index, SplittableRandom random) {
    time = 1_700_000_000_000L + index * 50L + random.nextInt(50);
    account = random.nextInt(1_000_000);
  }

  static AccountEvent random(int index, SplittableRandom random) {
    return switch (random.nextInt(10)) {
      case 0 -> new Refund(index, random);
      case 1, 2 -> new Purchase(index, random);
      case 3, 4, 5 -> new Login(index, random);
      default -> new Search(index, random);
    };
  }

  /** Where a login came from. */
  public enum Device {
    PHONE,
    TABLET,
    DESKTOP
  }

  /** An attempt to sign in. */
  public static final class Login extends AccountEvent {
    public final Device device;
    public final int address;
    public final boolean succeeded;

    private Login(int index, SplittableRandom random) {
      super(index, random);
      device = DEVICES.get(skewed(random, DEVICES.size()));
      address = random.nextInt();
      succeeded = random.nextInt(20) != 0;
    }
  }

  /** A query and its number of hits. */
  public static final class Search extends AccountEvent {
    public final String query;
    public final int hits;

    private Search(int index, SplittableRandom random) {
      super(index, random);
      query = words(random, random.nextInt(1, 4), ' ');
      hits = skewed(random, 10_000);
    }
  }

  /** A payment for a product. */
  public static class Purchase extends AccountEvent {
    public final long product;
    public final double amount;
    public final String currency;

    private Purchase(int index, SplittableRandom random) {
      super(index, random);
      product = skewed(random, 200_000);
      amount = random.nextInt(50_000) / 100.0;
      currency = pick(random, CURRENCIES);
    }
  }

  /** A purchase that was paid back. */
  public static final class Refund extends Purchase {
    public final String reason;

    private Refund(int index, SplittableRandom random) {
      super(index, random);
      reason = pick(random, REASONS);
    }
  }
}
