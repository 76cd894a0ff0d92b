// Runs the modules that server/bundles.py has made into functions, each once.
(() => {
  const functions = new Map();
  const exported = new Map();

  globalThis.modules = {
    define: (name, body) => functions.set(name, body),
    run(name) {
      if (!exported.has(name)) exported.set(name, functions.get(name)());
      return exported.get(name);
    },
    /** From now on, each module runs anew, with nothing left of its state. */
    reset: () => exported.clear(),
  };
})();
