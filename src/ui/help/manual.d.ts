declare module '*.md?sections' {
  const sections: import('./section').ManualSection[];
  export default sections;
}
