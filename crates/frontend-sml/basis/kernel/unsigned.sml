(* internal: functor UnsignedKernel *)

(* Modular arithmetic on words of `bits` bits. `wrap` clears the register's higher bits, and
   `extend` fills them with the word's top bit. *)
functor UnsignedKernel (structure Machine : MACHINE
                        val bits : word32
                        val wrap : Machine.t -> Machine.t
                        val extend : Machine.t -> Machine.t) =
struct
  structure Machine = Machine
  type word = Machine.t
  val bits = bits
  val wrap = wrap
  val extend = extend

  local
    structure M = Machine
    fun inRange n = (_prim "i32.lt_u" : word32 * word32 -> bool) (n, bits)
  in
    val op < = M.ltU
    val op <= = M.leU
    fun a > b = b < a
    fun a >= b = b <= a

    fun a + b = wrap (M.add (a, b))
    fun a - b = wrap (M.sub (a, b))
    fun a * b = wrap (M.mul (a, b))
    fun a div b = if b = M.zero then raise Div else M.divU (a, b)
    fun a mod b = if b = M.zero then raise Div else M.remU (a, b)
    fun ~ a = M.zero - a

    val andb = M.andb
    val orb = M.orb
    val xorb = M.xorb
    fun notb a = wrap (M.xorb (a, M.ones))

    fun << (a, n) = if inRange n then wrap (M.shl (a, n)) else M.zero
    fun >> (a, n) = if inRange n then M.shrU (a, n) else M.zero
    fun ~>> (a, n) = wrap (if inRange n then M.shrS (extend a, n) else M.signMask (extend a))
  end
end
