package dev.sheaf.internal.copy;

import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.identity.Aliases;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One site of a {@link Copier}. */
final class CopierSite extends CopySite {
  private final Copier copier;
  private final Consumer<ValueCopier> replacement;

  boolean visitsParts;

  CopierSite(
      Copier copier,
      Address address,
      Codec codec,
      boolean shared,
      Consumer<ValueCopier> replacement) {
    super(copier.links, address, codec, shared);
    this.copier = copier;
    this.replacement = replacement;
    visitsParts = codec.nature().holdsPlaces();
  }

  @Override
  public CopyPlace place(String step) {
    return new CopierPlace(copier, new Address(this, step));
  }

  @Override
  public boolean isOwnCopy(Class<?> type) {
    try {
      return copier.catalog.codecFor(type).nature() == Codec.Nature.VALUE;
    } catch (CodecCatalog.Refusal refusal) {
      return false; // Its place reports that, if the field is ever set.
    }
  }

  @Override
  public void noteNoPlaces() {
    visitsParts = false;
  }

  @Override
  public void replaceCopier(ValueCopier generated) {
    replacement.accept(generated);
  }

  @Override
  public boolean isShallow() {
    return copier.shallow;
  }

  @Override
  public void enterHook() {
    copier.openHooks++;
  }

  @Override
  public void leaveHook() {
    copier.openHooks--;
  }

  @Override
  public Captures captures() {
    return copier.captures();
  }

  @Override
  public Aliases aliases(Supplier<Aliases> factory) {
    return copier.identities.aliases(factory);
  }
}
