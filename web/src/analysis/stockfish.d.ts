declare module "virtual:stockfish" {
  const address: string;
  export default address;
}
