// The planes are wide. As loops over words, they compile several times as fast.
--expand-limit 8
