(* public: signature PACK_REAL,
           structure PackRealBig, structure PackRealLittle,
           structure PackReal32Big, structure PackReal32Little,
           structure PackReal64Big, structure PackReal64Little *)

signature PACK_REAL =
sig
  type real
  val bytesPerElem : int
  val isBigEndian : bool
  val toBytes : real -> word8 vector
  val fromBytes : word8 vector -> real
  val subVec : word8 vector * int -> real
  val subArr : word8 array * int -> real
  val update : word8 array * int * real -> unit
end

functor PackReal (structure Word : PACK_WORD
                  type real
                  val toBits : real -> word64
                  val fromBits : word64 -> real) : PACK_REAL =
struct
  type real = real
  val bytesPerElem = Word.bytesPerElem
  val isBigEndian = Word.isBigEndian

  fun subVec element = fromBits (Word.subVec element)
  fun subArr element = fromBits (Word.subArr element)
  fun update (a, i, r) = Word.update (a, i, toBits r)

  fun fromBytes v = subVec (v, 0)
  fun toBytes r = let val a = Raw.new bytesPerElem in update (a, 0, r); Raw.freeze a end
end

structure PackReal32Big = PackReal (structure Word = PackWord32Big open Binary32)
structure PackReal32Little = PackReal (structure Word = PackWord32Little open Binary32)
structure PackReal64Big = PackReal (structure Word = PackWord64Big open Binary64)
structure PackReal64Little = PackReal (structure Word = PackWord64Little open Binary64)
structure PackRealBig = PackReal64Big
structure PackRealLittle = PackReal64Little
