"""TypeScript and JavaScript, which import each other and so share an adapter."""
