// Monaco's inner modules have no types. They are imported only to load them.
declare module 'monaco-editor/editor/common/*';
declare module 'monaco-editor/editor/browser/*';
declare module 'monaco-editor/platform/*';
