// What the engine imports from JavaScript (src/device/platform/page.h). Emscripten links this into game.js, where
// Module.platform is the page's platform.js.
mergeInto(LibraryManager.library, {
  itg_page_call: function (method, parameters) {
    var answer = Module["platform"][UTF8ToString(method)](...JSON.parse(UTF8ToString(parameters)));
    return allocateUTF8(JSON.stringify(answer === undefined ? null : answer));
  },

  itg_page_make_context__deps: ["$GL"],
  itg_page_make_context: function () {
    var attributes = { majorVersion: 2, enableExtensionsByDefault: true, alpha: false, antialias: false };
    var context = GL.createContext(Module["platform"].canvas, attributes);
    return context != 0 && GL.makeContextCurrent(context);
  },

  // Objects of the lost context are forgotten, so that deleting them is harmless, and extensions are asked for again.
  itg_page_renew_context__deps: ["$GL"],
  itg_page_renew_context: function () {
    for (var kind of ["buffers", "programs", "framebuffers", "renderbuffers", "textures", "shaders", "vaos", "samplers"])
      GL[kind].fill(null);
    GL.currentContext.initExtensionsDone = false;
    GL.initExtensions(GL.currentContext);
  },
});
